// access_log INPUT...   reads a web server's log, and prints the three commonest paths for each
// hour and status.
#include <quern/quern.h>

using quern::Str;
using Slot = std::pair<int, Str>;       // hour and status
using Hits = std::pair<Str, uint64_t>;  // path and count

int main(int argc, char** argv) {
  return quern::run(argc, argv, [](quern::Job& job) {
    const quern::Pattern request(R"(\[([^\]]+)\] "\S+ ([^ ?"]+)[^"]*" (\d+))");
    job.lines(job.inputs())
        .map<std::pair<Slot, Str>, uint64_t>([request](uint64_t, quern::Text line, auto& emit) {
          const auto [when, path, status] = request.captures<3>(line).value_or({});
          const auto time = quern::Timestamp::parse(when);
          if (!time) return line.reject("not a request in the Common Log Format");
          emit({{time->hour(), status}, path}, 1);
        })
        .combine(quern::Sum{})
        .map<Slot, Hits>([](auto key, uint64_t n, auto& emit) { emit(key.first, {key.second, n}); })
        .top_of_each_key(3, [](Hits hits) { return quern::Descending{hits.second}; })
        .write("hour", "status", "path", "count");
  });
}
