// Word count as the textbooks write it: map gets a line, and reduce gets all values of a word.
#include <quern/quern.h>

int main(int argc, char** argv) {
  return quern::run(argc, argv, [](quern::Job& job) {
    job.lines(job.inputs())
        .map<quern::Str, uint64_t>([](uint64_t /*number*/, quern::Text line, auto& emit) {
          for (auto word : quern::words(line)) emit(word, 1);
        })
        .reduce([](quern::Str /*word*/, auto ones) {
          uint64_t count = 0;
          for (const uint64_t one : ones) count += one;
          return count;
        })
        .write("word", "count");
  });
}
