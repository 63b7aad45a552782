#include "hadoop/backend/map_planning.h"

#include <algorithm>

namespace quern {
namespace {

// A container takes seconds to start, in which quern reads about this much.
constexpr uint64_t kTaskSize = 512 * kMiB;

uint64_t task_size_of(const Settings& settings) {
  return settings.split_size > 0 ? settings.split_size : kTaskSize;
}

// The task that the next `bytes` of work should join.
MapTask& task_with_room(std::vector<MapTask>& tasks, uint64_t bytes, uint64_t task_size) {
  if (tasks.empty() || tasks.back().bytes + bytes > task_size) tasks.emplace_back();
  tasks.back().bytes += bytes;
  return tasks.back();
}

void resolve_carry(JobRunner& runner, const detail::Carry& carry, std::vector<MapTask>& tasks) {
  std::vector<MapTask> summarizers;
  for (const MapTask& task : tasks) {
    if (std::ranges::all_of(task.work.splits, &Split::is_last)) continue;
    summarizers.push_back(task);
    summarizers.back().work.kind = MapWork::Kind::summarize;
  }
  std::map<uint64_t, Chunk::Summary> summaries;
  if (!summarizers.empty()) {
    for (SplitSummary& found : runner.run({}, summarizers).summaries) {
      summaries[found.split] = std::move(found.summary);
    }
  }
  std::string state = carry.start;
  uint64_t number = 0;
  for (MapTask& task : tasks) {
    for (const Split& split : task.work.splits) {
      task.work.carried.push_back(state);
      state = split.is_last ? carry.start : Chunk::fold(carry, state, summaries.at(number));
      ++number;
    }
  }
}

}  // namespace

std::vector<MapTask> text_tasks(Channel& shim, JobRunner& runner, const Plan& plan,
                                const Manifest& manifest, const Settings& settings, FeedId feed) {
  const detail::TextSource& source = feed.in(plan).text.value();
  const uint64_t task_size = task_size_of(settings);
  const Decoding decoding = decoding_of(source.content, settings.encoding);
  const auto probe = [&](uint32_t document) {
    return start_of_plain_text(open_remote(shim, manifest.documents[document]),
                               plan.documents[document], decoding);
  };

  std::vector<MapTask> tasks;
  uint64_t number = 0;
  for (const Split& split : make_splits(plan.documents, source, {task_size}, probe)) {
    const RemoteBytes& stored = manifest.documents[split.document];
    // By now, a pipe's size is known.
    const uint64_t weight =
        split.is_range ? split.weight
                       : weight_of_file(plan.documents.file_name(split.document), stored.size);
    MapTask& task = task_with_room(tasks, weight, task_size);
    if (task.work.splits.empty()) {
      task.work = {.kind = MapWork::Kind::map, .feed = feed, .first_split = number};
      task.first_bytes = stored.part(split.begin, stored.size - split.begin);
    }
    task.work.splits.push_back(split);
    ++number;
  }
  if (source.carry) resolve_carry(runner, *source.carry, tasks);
  if (tasks.empty()) return forwarding_tasks(feed.stage, {});
  return tasks;
}

std::vector<MapTask> source_tasks(const Plan& plan, const Settings& settings, FeedId feed) {
  const detail::OwnSource& source = feed.in(plan).source.value();
  std::vector<MapTask> tasks;
  for (uint64_t split = 0; split < source.splits; ++split) {
    MapWork& work = task_with_room(tasks, source.split_bytes, task_size_of(settings)).work;
    if (work.own_splits == 0)
      work = {.kind = MapWork::Kind::map, .feed = feed, .first_split = split};
    ++work.own_splits;
  }
  if (tasks.empty()) return forwarding_tasks(feed.stage, {});
  return tasks;
}

std::vector<MapTask> forwarding_tasks(StageId stage, const std::vector<RemoteBytes>& runs) {
  std::vector<MapTask> tasks;
  for (const RemoteBytes& file : runs) {
    MapTask& task = task_with_room(tasks, file.size, kTaskSize);
    if (task.work.stored.empty()) task.first_bytes = file;
    task.work.stored.push_back(file);
  }
  if (tasks.empty()) tasks.emplace_back();
  for (MapTask& task : tasks) task.work.feed.stage = stage;
  return tasks;
}

std::vector<std::string> even_boundaries(std::vector<Sample> samples, size_t count) {
  std::ranges::sort(samples, {}, &Sample::label);
  uint64_t total = 0;
  for (const Sample& sample : samples) total += sample.bytes;
  std::vector<std::string> boundaries;
  uint64_t before = 0;
  for (size_t i = 0; i < samples.size() && boundaries.size() + 1 < count; ++i) {
    if (i > 0 && samples[i].label != samples[i - 1].label &&
        before >= total / count * (boundaries.size() + 1)) {
      boundaries.push_back(samples[i].label);
    }
    before += samples[i].bytes;
  }
  return boundaries;
}

}  // namespace quern
