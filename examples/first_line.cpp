// first_line [--stop-words FILE] INPUT...   prints each word and the first line that holds it.
// The textbook form, with a parameter, a side file and a counter.
#include <quern/quern.h>

#include <set>

int main(int argc, char** argv) {
  return quern::run(argc, argv, [](quern::Job& job) {
    const std::string path = job.option("--stop-words", "", "A file of words to leave out");
    std::set<std::string, std::less<>> stop_words;
    for (const quern::Str word : quern::words(job.side_file(path))) stop_words.emplace(word);
    const quern::Counter left_out = job.counter("words left out");

    job.lines(job.inputs())
        .map<quern::Str, quern::Place>([=](uint64_t number, quern::Text line, auto& emit) {
          for (const quern::Str word : quern::words(line)) {
            if (stop_words.contains(word)) {
              left_out.add();
            } else {
              emit(word, {line.document(), number});
            }
          }
        })
        .reduce([](quern::Str /*word*/, auto places) { return *places.begin(); })
        .write("word", "line");
  });
}
