#include "jobs.h"

namespace quern::jobs {

namespace {

Pairs<Raw, Unit> untouched_lines(Job& job) {
  return job.text(job.inputs(), {Content::raw_lines}).map<Raw, Unit>([](Text text, auto& emit) {
    for (const Text line : raw_lines(text)) emit(Raw{line});
  });
}

}  // namespace

// A result is sorted by key, so there is nothing more to do.
void sort(Job& job) { untouched_lines(job).write("line"); }

void merge(Job& job) { untouched_lines(job).in_input_order().write("line"); }

}  // namespace quern::jobs
