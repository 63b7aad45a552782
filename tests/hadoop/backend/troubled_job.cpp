// A word count whose tasks can be held up, made to fail, or made to show their environment.
#include <quern/quern.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

int main(int argc, char** argv) {
  return quern::run(argc, argv, [](quern::Job& job) {
    const std::string gate = job.option(
        "--gate", "", "A folder. Each map puts its process id in it, and waits for a file 'open'");
    const std::string trouble =
        job.choice("--trouble", {"none", "throw", "crash", "check"}, "After the maps");
    const quern::Counter lines = job.counter("lines");
    if (trouble == "check")
      job.before_writing([=] { throw quern::Error(std::to_string(lines.total()) + " lines"); });

    job.text(job.inputs())
        .map<quern::Str, uint64_t>([=](quern::Text text, auto& emit) {
          if (!gate.empty()) std::ofstream(gate + '/' + std::to_string(getpid())).flush();
          while (!gate.empty() && !std::filesystem::exists(gate + "/open")) usleep(50'000);
          std::puts("what a task prints is not part of the result");
          lines.add(quern::count_lines(text));
          for (const auto word : quern::words(text, {quern::WordRule::Kind::whitespace}))
            emit(word, 1);
          if (const char* word = std::getenv("EXTRA_WORD")) emit(quern::Str(word), 1);
        })
        .combine(quern::Sum{})
        .map_values([trouble](uint64_t count) {
          if (trouble == "throw") throw std::runtime_error("the job's own words");
          if (trouble == "crash") {
            std::fputs("the job's last words\n", stderr);
            std::abort();
          }
          const char* factor = std::getenv("COUNT_FACTOR");
          return count * (factor != nullptr ? std::stoul(factor) : 1);
        })
        .write("word", "count");
  });
}
