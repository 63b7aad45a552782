// embedded LIMIT   runs two jobs inside a program, as a test or a server would. The second has a
// source of its own, and counts the numbers below LIMIT by the sum of their digits.
#include <quern/quern.h>

#include <print>

using quern::Str;

quern::Pairs<Str, uint64_t> count_words(const auto& lines) {
  return lines
      .template map<Str, uint64_t>([](Str line, auto& emit) {
        for (const auto word : quern::words(line)) emit(word, 1);
      })
      .combine(quern::Sum{});
}

struct NumbersBelow {
  using Item = uint64_t;
  static constexpr uint64_t kInSplit = 100'000;

  uint64_t limit;

  size_t splits() const { return (limit + kInSplit - 1) / kInSplit; }
  void read(size_t split, auto&& give) const {
    for (uint64_t n = split * kInSplit; n < std::min(limit, (split + 1) * kInSplit); ++n) give(n);
  }
};

uint64_t sum_of_digits(uint64_t n) { return n == 0 ? 0 : n % 10 + sum_of_digits(n / 10); }

int main(int argc, char** argv) try {
  const auto counts =
      quern::execute([](quern::Job& job) { return count_words(job.items({"a b", "a"})); });
  for (const auto& [word, count] : counts.pairs) std::println("{}\t{}", word, count);

  const auto by_digits = [](quern::Job& job) {
    const NumbersBelow numbers{std::stoull(job.argument("LIMIT", "The first that is left out"))};
    return job.read(numbers).key_by(sum_of_digits).aggregate(quern::count());
  };
  const auto sums = quern::execute(by_digits, {.threads = 2, .arguments = {argv + 1, argv + argc}});
  for (const auto& [sum, count] : sums.pairs) std::println("{}\t{}", sum, get<0>(count));
} catch (const std::exception& error) {
  std::fprintf(stderr, "embedded: %s\n", error.what());
  return 1;
}
