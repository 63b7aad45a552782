#include "jobs.h"

namespace quern::jobs {

WordRule word_options(Job& job, const WordRule& usual) {
  std::vector<std::string> kinds{"letters", "whitespace"};
  if (usual.kind == WordRule::Kind::whitespace) std::swap(kinds[0], kinds[1]);
  const std::string kind =
      job.choice("--words", kinds, "Runs of letters, or of anything but white space");
  return {.kind = kind == "letters" ? WordRule::Kind::letters : WordRule::Kind::whitespace,
          .keep_case = job.flag("--keep-case", "Do not put letters in lower case"),
          .min_length =
              job.count("--min-length", usual.min_length, "Leave out words with fewer characters")};
}

bool reads_pages(Job& job, const TextInput& input) {
  return job.flag("--html", "Read web pages; words are then letters, three or more") ||
         input.has_web_archive();
}

}  // namespace quern::jobs
