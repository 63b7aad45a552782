#pragma once

#include "hadoop/backend/job_runner.h"

// Divides work into map tasks.

namespace quern {

// The tasks that read a feed's text: large files in ranges, small ones packed together. If the feed
// has a carry and a document is cut, this first runs a job to learn what each range is handed.
std::vector<MapTask> text_tasks(Channel& shim, JobRunner& runner, const Plan& plan,
                                const Manifest& manifest, const Settings& settings, FeedId feed);

// The tasks that read a source of the user's own. There is at least one.
std::vector<MapTask> source_tasks(const Plan& plan, const Settings& settings, FeedId feed);

// The tasks that pass a stage's stored runs on to the shuffle. There is at least one.
std::vector<MapTask> forwarding_tasks(StageId stage, const std::vector<RemoteBytes>& runs);

// Labels that divide the sampled data into at most `count` even parts.
std::vector<std::string> even_boundaries(std::vector<Sample> samples, size_t count);

}  // namespace quern
