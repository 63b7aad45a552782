#include "jobs.h"

namespace quern::jobs {

// Documents are read in the order of their names, so each word's list arrives sorted.
void index(Job& job) {
  const WordRule rule = word_options(job, WordRule::Kind::whitespace);

  job.text(job.inputs(), {.sort_by_name = true})
      .map<Str, Document>([rule](Text text, auto& emit) {
        const Document document = text.document();
        for (const auto word : words(text, rule)) emit(word, document);
      })
      .group()
      .write_without_repeats("word", "documents");
}

}  // namespace quern::jobs
