// tfidf INPUT...   prints how well each word sets each document apart: its count there, times the
// logarithm of the number of documents over the number that have the word.
#include <quern/quern.h>

#include <cmath>

using quern::Document, quern::Str, std::pair;

int main(int argc, char** argv) {
  return quern::run(argc, argv, [](quern::Job& job) {
    const auto uses = job.text(job.inputs()).map<Str, Document>([](quern::Text text, auto& emit) {
      for (const auto word : quern::words(text)) emit(word, text.document());
    });
    const auto stored = uses.in_input_order();  // so that the text is read once
    stored.join(stored.aggregate(quern::distinct_count()))
        .with(stored.total(quern::distinct_count()))
        .map<pair<Document, Str>, double>([](Str word, auto known, auto& emit) {
          const auto [document, having] = known.first;
          emit({document, word}, std::log(double(known.second) / double(get<0>(having))));
        })
        .aggregate(quern::sum())
        .write("document", "word", "weight");
  });
}
