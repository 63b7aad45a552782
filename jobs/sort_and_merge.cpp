#include "jobs.h"

namespace quern::jobs {

namespace {

Pairs<Str, Unit> untouched_lines(Job& job) {
  return job.text(job.inputs(), {Content::raw_lines}).map<Str, Unit>([](Text text, auto& emit) {
    for (const Text line : raw_lines(text)) emit(line);
  });
}

}  // namespace

// A result is sorted by key, so there is nothing more to do.
void sort(Job& job) { untouched_lines(job).write_verbatim("line"); }

void merge(Job& job) { untouched_lines(job).in_input_order().write_verbatim("line"); }

}  // namespace quern::jobs
