// A job with a source of its own, a broadcast join and two named results.

#include <quern/quern.h>

int main(int argc, char** argv) {
  return quern::run(argc, argv, [](quern::Job& job) {
    std::vector<std::pair<uint64_t, uint64_t>> numbers;
    numbers.reserve(5000);
    for (uint64_t n = 0; n < 5000; ++n) numbers.emplace_back(n % 7, n);
    const auto by_day = job.items(std::move(numbers)).pairs();
    const auto names =
        job.items<std::pair<uint64_t, quern::Str>>({{0, "sun"}, {6, "sat"}}).pairs().broadcast();
    by_day.join(names).write_to("weekend", "day", "number", "name");
    by_day.anti_join(names).group().write_to("week", "day", "numbers");
  });
}
