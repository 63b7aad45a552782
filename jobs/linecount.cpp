#include "jobs.h"

namespace quern::jobs {

void linecount(Job& job) {
  job.text(job.inputs(), {Content::any_bytes})
      .cut_long_lines([](Str /*text*/) { return size_t{0}; })
      .map<Str, uint64_t>([](Text text, auto& emit) { emit("line", count_lines(text)); })
      .combine(Sum{})
      .write("unit", "count");
}

}  // namespace quern::jobs
