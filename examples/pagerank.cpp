// pagerank INPUT...   reads links as rows of "from" and "to", and prints the rank of each node.
#include <quern/quern.h>

using quern::Str, quern::sum, std::ranges::distance;
using Link = std::pair<Str, Str>;

int main(int argc, char** argv) {
  return quern::run(argc, argv, [](quern::Job& job) {
    const double tolerance = job.number("--tolerance", 1e-9, "Stop once the ranks move less");
    const auto links = job.rows<Link>(job.inputs(), {"from", "to"}).pairs().distinct();
    const auto degrees = links.reduce([](Str, auto to) { return double(distance(to)); });
    const auto share_out = [](Str node, auto rank, auto degree, auto targets, auto& emit) {
      const double share = degree.empty() ? 0 : 0.85 * *rank.begin() / *degree.begin();
      for (const Str target : targets) emit(target, share);
      emit(node, 0.0);
    };
    const auto round = [&](const quern::Pairs<Str, double>& ranks) {
      const auto shares = ranks.group().with(degrees).with(links).reduce<Str, double>(share_out);
      const auto got = shares.aggregate(sum()).map_values([](auto sums) { return get<0>(sums); });
      // What was not passed on, by damping or for want of links, goes evenly to all.
      return got.with(got.total(sum(), quern::count())).map_values([](auto both) {
        return both.first + (1 - get<0>(both.second)) / double(get<1>(both.second));
      });
    };
    const auto zeros = degrees.map_values([](double) { return 0.0; });
    zeros.iterate({.tolerance = tolerance}, round).write("node", "rank");
  });
}
