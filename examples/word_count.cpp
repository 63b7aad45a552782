// word_count FILE_OR_FOLDER...   prints word<TAB>count. Try --help for the options it has gained.
#include <quern/quern.h>

int main(int argc, char** argv) {
  return quern::run(argc, argv, [](quern::Job& job) {
    job.text(job.inputs())
        .map<quern::Str, uint64_t>([](quern::Text text, auto& emit) {
          for (auto word : quern::words(text)) emit(word, 1);
        })
        .combine(quern::Sum{})
        .write("word", "count");
  });
}
