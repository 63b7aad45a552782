#pragma once

#include <functional>
#include <list>
#include <memory>

#include "api/command_line.h"
#include "formats/column_names.h"
#include "plan/chunk.h"
#include "plan/planner.h"

namespace quern {

// What stands behind a Job during one run of the job function.
class JobSetup {
 public:
  // A rehearsal, which learns the parameters: they have their defaults, and there are no files.
  JobSetup() = default;
  JobSetup(const CommandLine& line, JobFiles files, const BadRecords& bad_records);

  // Notes the parameter, and returns what the user gave for it.
  std::vector<std::string> ask(const Parameter& parameter);
  const std::vector<Parameter>& parameters() const { return parameters_; }

  void default_top(uint64_t rows);
  detail::TextSource add_source(const std::vector<std::string>& paths, const ReadOptions& options);
  Text read_side_file(const std::string& path);

  Format format() const { return line_ == nullptr ? Format::tsv : line_->settings.format; }
  RowOptions row_options() const;
  Plan& plan() { return plan_; }

 private:
  struct SideFile {
    InputFile input;
    detail::TextSource source;
    std::string text;
    std::unique_ptr<Chunk> origin;
  };

  const CommandLine* line_ = nullptr;
  JobFiles files_;
  std::vector<Parameter> parameters_;
  Plan plan_;
  BadRecords bad_records_{false};
  std::list<SideFile> side_files_;
};

}  // namespace quern
