#include "jobs.h"

namespace quern::jobs {

void wordcount(Job& job) {
  const TextInput input = job.text(job.inputs());
  const bool html = reads_pages(job, input);
  const WordRule rule = word_options(job, html ? kPageWords : WordRule{});
  const bool by_count = job.choice("--sort", {"count", "key"}, "The order of the rows") == "count";

  const auto each_text = [rule](Text text, auto& emit) {
    for (const auto word : words(text, rule)) emit(word, 1);
  };
  const auto each_page = [=](const Page& page, auto& emit) { each_text(page.text(), emit); };
  const auto ones = html ? input.as_pages().map<Str, uint64_t>(each_page)
                         : input.cut_long_lines(word_breaks(rule)).map<Str, uint64_t>(each_text);
  const auto counts = ones.combine(Sum{});
  (by_count ? counts.sort_by(kByFallingCount) : counts).write("word", "count");
}

}  // namespace quern::jobs
