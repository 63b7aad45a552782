#include "jobs.h"

namespace quern::jobs {

void wordcount(Job& job) {
  const WordRule rule = word_options(job, WordRule::Kind::letters);
  const bool by_count = job.choice("--sort", {"count", "key"}, "The order of the rows") == "count";

  const auto counts = job.text(job.inputs())
                          .map<Str, uint64_t>([rule](Text text, auto& emit) {
                            for (const auto word : words(text, rule)) emit(word, 1);
                          })
                          .combine(Sum{});
  (by_count ? counts.sort_by(kByFallingCount) : counts).write("word", "count");
}

}  // namespace quern::jobs
