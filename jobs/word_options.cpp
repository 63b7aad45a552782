#include "jobs.h"

namespace quern::jobs {

WordRule word_options(Job& job, WordRule::Kind usual) {
  std::vector<std::string> kinds{"letters", "whitespace"};
  if (usual == WordRule::Kind::whitespace) std::swap(kinds[0], kinds[1]);
  const std::string kind =
      job.choice("--words", kinds, "Runs of letters, or of anything but white space");
  return {.kind = kind == "letters" ? WordRule::Kind::letters : WordRule::Kind::whitespace,
          .keep_case = job.flag("--keep-case", "Do not put letters in lower case"),
          .min_length = job.count("--min-length", 1, "Leave out words with fewer characters")};
}

}  // namespace quern::jobs
