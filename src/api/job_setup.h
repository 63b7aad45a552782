#pragma once

#include <functional>
#include <list>
#include <memory>

#include "api/command_line.h"
#include "io/byte_stream.h"
#include "plan/chunk.h"
#include "plan/plan.h"

namespace quern {

// How a job function's paths become files. A back end may keep them elsewhere.
struct JobFiles {
  std::function<std::vector<InputFile>(const std::vector<std::string>& paths)> list;
  std::function<std::unique_ptr<ByteStream>(const InputFile&)> open;
};

// What stands behind a Job during one run of the job function.
class JobSetup {
 public:
  // A rehearsal, which learns the parameters: they have their defaults, and there are no files.
  JobSetup();
  JobSetup(const CommandLine& line, JobFiles files);

  // Notes the parameter, and returns what the user gave for it.
  std::vector<std::string> ask(const Parameter& parameter);
  const std::vector<Parameter>& parameters() const { return parameters_; }

  void default_top(uint64_t rows);
  detail::TextSource add_source(const std::vector<std::string>& paths, const ReadOptions& options);
  Text read_side_file(const std::string& path);

  Plan& plan() { return plan_; }
  const BadRecords& bad_records() const { return bad_records_; }

 private:
  struct SideFile {
    InputFile input;
    std::string text;
    std::unique_ptr<Chunk> origin;
  };

  const CommandLine* line_ = nullptr;
  JobFiles files_;
  std::vector<Parameter> parameters_;
  Plan plan_;
  BadRecords bad_records_;
  std::list<SideFile> side_files_;
};

}  // namespace quern
