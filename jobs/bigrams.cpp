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

  const auto each_text = [=, ngrams = NGrams(n, rule)](Str before, Text text, auto& emit) mutable {
    const auto count = [&](PaddedStr ngram) { emit(ngram, 1); };
    if (!within_lines) return ngrams.for_each(before, text, count);
    for (const Text line : lines(text)) ngrams.for_each(std::exchange(before, ""), line, count);
  };
  const auto each_page = [each = each_text](const Page& page, auto& emit) mutable {
    each("", page.text(), emit);
  };

  // The words that end a chunk, and whether those before it are cut off.
  const auto tail_of = [=](Text text) {
    const size_t line_end = within_lines ? text.find_last_of("\n\r") : Str::npos;
    return std::pair(last_words(text.substr(line_end + 1), n - 1, rule), line_end != Str::npos);
  };
  const auto join_tails = [n](const std::string& earlier,
                              const std::pair<std::string, bool>& tail) {
    const auto& [later, is_cut_off] = tail;
    return is_cut_off ? later
                      : last_words(earlier + ' ' + later, n - 1, {WordRule::Kind::whitespace});
  };

  const auto ones = html ? input.as_pages().map<Str, uint64_t>(each_page)
                         : input.cut_long_lines(word_breaks(rule))
                               .carry(std::string(), tail_of, join_tails)
                               .map<Str, uint64_t>(each_text);
  ones.combine(Sum{}).sort_by(kByFallingCount).write("words", "count");
}

}  // namespace quern::jobs
