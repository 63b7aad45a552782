#include <algorithm>
#include <utility>

#include "jobs.h"

namespace quern::jobs {

WordRule word_options(Job& job, const WordRule& usual) {
  const std::vector<std::string> names{"letters", "whitespace", "written"};  // as in WordRule::Kind
  std::vector<std::string> choices = names;
  std::swap(choices.front(), choices[std::to_underlying(usual.kind)]);
  const std::string name = job.choice(
      "--words", choices,
      "Runs of letters, or of anything but white space; written also splits Chinese and the like");
  const bool keep_case = job.flag("--keep-case", "Do not put letters in lower case");
  const auto min_length =
      job.count_if_given("--min-length", "Leave out words with fewer characters");
  return {.kind = static_cast<WordRule::Kind>(std::ranges::find(names, name) - names.begin()),
          .keep_case = keep_case,
          .min_length = min_length.value_or(usual.min_length),
          .keep_short_cjk = usual.keep_short_cjk && !min_length};
}

bool reads_pages(Job& job, const TextInput& input) {
  return job.flag("--html", "Read web pages; words are then letters, three or more") ||
         input.has_web_archive();
}

}  // namespace quern::jobs
