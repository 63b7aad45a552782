#pragma once

#include <map>

#include "exec/settings.h"
#include "hadoop/backend/protocol.h"
#include "output/first_rows.h"
#include "runtime/monitor.h"

namespace quern {

struct MapTask {
  MapWork work;
  uint64_t bytes = 0;
  RemoteBytes first_bytes;  // the task is placed near these
};

// What the tasks of a job have left behind.
struct JobResult {
  std::string folder;
  std::vector<RemoteBytes> runs;
  std::vector<Sample> samples;
  std::vector<SplitSummary> summaries;
};

// Runs Hadoop jobs one after another, and adds up what their tasks report.
class JobRunner {
 public:
  JobRunner(Channel& shim, const Plan& plan, const Settings& settings, std::string scratch,
            Monitor& monitor);

  std::string bundle_path() const { return scratch_ + "/bundle.zip"; }

  // Throws a failed task's own message. An empty `folder` means one in the scratch folder.
  JobResult run(JobStep step, const std::vector<MapTask>& maps, std::string folder = {});

  RunTotals totals() const;

 private:
  std::map<std::string, std::string> properties_for(const JobStep& step, bool small) const;
  // A small job runs inside its master. Returns false if it failed in a way that may not recur.
  bool attempt(const JobStep& step, const std::vector<MapTask>& maps, const std::string& folder,
               bool small);
  void throw_task_error(const std::string& errors, Str kind);
  JobResult collect(std::string folder);
  void add_to_totals(TaskReport& report);

  Channel& shim_;
  const Plan& plan_;
  const Settings& settings_;
  std::string scratch_;
  Monitor& monitor_;
  uint64_t task_memory_;
  RunTotals totals_;
  FirstRows first_rows_;
  uint64_t jobs_ = 0;
  uint64_t maps_ = 0;
  uint64_t reducers_ = 0;
};

}  // namespace quern
