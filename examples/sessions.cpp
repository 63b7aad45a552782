// sessions INPUT...   reads events as JSON Lines, and prints the number of visits by each client.
#include <quern/quern.h>

using quern::Str, quern::Timestamp;

int main(int argc, char** argv) {
  return quern::run(argc, argv, [](quern::Job& job) {
    const double gap = job.number("--gap", 1800, "The seconds of silence that end a visit");
    job.json_lines<std::pair<Str, Timestamp>>(job.inputs(), {"client", "time"})
        .pairs()
        .group_sorted_by()
        .reduce([gap](Str /*client*/, auto times) {
          uint64_t visits = 0;
          for (std::optional<Timestamp> last; const Timestamp time : times) {
            if (!last || time.seconds_since(*last) > gap) ++visits;
            last = time;
          }
          return visits;
        })
        .write("client", "visits");
  });
}
