#pragma once

#include <quern/options.h>

#include <functional>
#include <list>
#include <memory>

#include "api/parser.h"
#include "exec/planner.h"
#include "input/chunk.h"
#include "tables/column_names.h"

namespace quern {

// What stands behind a Job during one run of the job function.
class JobSetup {
 public:
  // A dry run, which learns the parameters. It has no files, and `given` may lack any of them.
  explicit JobSetup(const GivenWords& given) : given_(&given) {}
  // `given` is null if there is no command line.
  JobSetup(const Options& options, const GivenWords* given, JobFiles files,
           const BadRecords& bad_records);

  // Notes the parameter, and returns what the user gave for it.
  std::vector<std::string> ask(const Parameter& parameter);
  const std::vector<Parameter>& parameters() const { return parameters_; }

  void default_top(uint64_t rows);
  detail::TextSource add_source(const std::vector<std::string>& paths, const ReadOptions& options);
  Text read_side_file(const std::string& path);

  Format format() const { return is_dry_run() ? Format::tsv : options_->format; }
  RowOptions row_options() const;
  Plan& plan() { return plan_; }

 private:
  struct SideFile {
    InputFile input;
    detail::TextSource source;
    std::string text;
    std::unique_ptr<Chunk> origin;
  };

  bool is_dry_run() const { return options_ == nullptr; }

  const Options* options_ = nullptr;
  const GivenWords* given_;
  JobFiles files_;
  std::vector<Parameter> parameters_;
  Plan plan_;
  BadRecords bad_records_{false};
  std::list<SideFile> side_files_;
};

}  // namespace quern
