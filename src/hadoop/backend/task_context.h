#pragma once

#include <format>

#include "exec/pipeline.h"
#include "exec/settings.h"
#include "hadoop/backend/broadcasts.h"
#include "hadoop/backend/protocol.h"
#include "hadoop/backend/run_stream.h"
#include "shuffle/shuffle.h"

namespace quern {

// What the parts of one task share. A task has one thread, as its container has one core.
struct TaskContext {
  Channel& shim;
  const Plan& plan;
  const Settings& settings;
  const Manifest& manifest;
  const JobStep& step;
  const BadRecords& bad_records;
  TaskReport& report;
  std::string folder;  // its files are committed if the task succeeds
  std::string name;
  Workspace workspace{step.memory, 1, "."};
  std::vector<std::unique_ptr<detail::BroadcastTable>> broadcasts;

  void load_broadcasts_of(const Feed& feed) {
    for (const StoredBroadcast& stored : step.broadcasts) {
      if (std::ranges::contains(feed.broadcasts, stored.stage))
        broadcasts.push_back(load_broadcast(shim, plan, stored, workspace));
    }
  }

  RemoteWriter create(Str prefix) const {
    return {shim, std::format("{}{}/{}{}", folder, kTaskFolder, prefix, name)};
  }
};

void run_map(TaskContext& task, const MapWork& work);
void run_reduce(TaskContext& task, size_t partition);

}  // namespace quern
