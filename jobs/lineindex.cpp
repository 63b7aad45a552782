#include "jobs.h"

namespace quern::jobs {

// The textbook form: map gets a line and its number, and the values of a key keep their order.
void lineindex(Job& job) {
  const WordRule rule = word_options(job, {});

  job.lines(job.inputs())
      .cut_long_lines(word_breaks(rule))
      .map<Str, Place>([rule](uint64_t number, Text line, auto& emit) {
        const Place place{line.document(), number};
        for (const auto word : words(line, rule)) emit(word, place);
      })
      .group()
      .write("word", "lines");
}

}  // namespace quern::jobs
