#include "jobs.h"

namespace quern::jobs {

// A pair may start in the chunk before, so each chunk is handed the n - 1 words that precede it.
void bigrams(Job& job) {
  const TextInput input = job.text(job.inputs());
  const bool html = reads_pages(job, input);
  const WordRule rule = word_options(job, html ? kPageWords : WordRule{});
  const size_t n = job.count("-n", 2, "How many words in a row: 3 gives trigrams", 1, 1000);
  const bool within_lines = job.flag("--within-lines", "Do not pair words across line ends");
  job.default_top(10);

  const auto emit_ngrams = [ngrams = NGrams(n, rule)](Str before, Text text, auto& emit) mutable {
    ngrams.for_each(before, text, [&](PaddedStr ngram) { emit(ngram, 1); });
  };
  const auto each_line = [each = emit_ngrams](Text text, auto& emit) mutable {
    for (const Text line : lines(text)) each("", line, emit);
  };
  const auto each_page = [=, whole = emit_ngrams, by_line = each_line](const Page& page,
                                                                       auto& emit) mutable {
    within_lines ? by_line(page.text(), emit) : whole("", page.text(), emit);
  };
  const auto tail_of = [rule, n](Text text) { return last_words(text, n - 1, rule); };
  const auto join_tails = [n](const std::string& earlier, const std::string& later) {
    return last_words(earlier + ' ' + later, n - 1, {WordRule::Kind::whitespace});
  };

  const auto ones =
      html ? input.as_pages().map<Str, uint64_t>(each_page)
      : within_lines
          ? input.map<Str, uint64_t>(each_line)
          : input.carry(std::string(), tail_of, join_tails).map<Str, uint64_t>(emit_ngrams);
  ones.combine(Sum{}).sort_by(kByFallingCount).write("words", "count");
}

}  // namespace quern::jobs
