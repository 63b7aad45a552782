#include "jobs.h"

namespace quern::jobs {

void index(Job& job) {
  const TextInput input = job.text(job.inputs(), {.sort_by_name = true});
  const bool html = reads_pages(job, input);
  const WordRule rule = word_options(job, html ? kPageWords : WordRule{WordRule::Kind::written});

  if (html) {
    const auto each_page = [rule](const Page& page, auto& emit) {
      const Str host = page.host();
      for (const auto word : words(page.text(), rule)) emit(StrPair(word, host));
    };
    write_sets(input.as_pages().map<StrPair, Unit>(each_page), "word", "hosts");
    return;
  }
  // Documents are read in the order of their names, so each word's list arrives sorted.
  input.cut_long_lines(word_breaks(rule))
      .map<Str, Document>([rule](Text text, auto& emit) {
        const Document document = text.document();
        for (const auto word : words(text, rule)) emit(word, document);
      })
      .group()
      .unique()
      .write("word", "documents");
}

}  // namespace quern::jobs
