// The public API as a user's job uses it.

#include <gmock/gmock.h>
#include <quern/quern.h>

#include <queue>
#include <random>

#include "support/oracle.h"
#include "support/scratch.h"

namespace quern::test {
namespace {

using std::string;
using std::to_string;

struct Edge {
  uint64_t from;
  uint64_t to;
};

class Dataflow : public ::testing::Test {
 protected:
  Dataflow() {
    std::mt19937 random(5);
    string text;
    for (int i = 0; i < 30'000; ++i) {
      edges.push_back({i % 3 == 0 ? 7 : random() % 9000, random() % 12'000});
      text += to_string(edges.back().from) + ' ' + to_string(edges.back().to) + '\n';
    }
    write_file("edges", text);
  }

  static Pairs<uint64_t, uint64_t> read_edges(Job& job) {
    return job.text(job.inputs()).map<uint64_t, uint64_t>([](Text text, auto& emit) {
      for (const Text line : lines(text)) {
        emit(std::stoul(string(line)), std::stoul(string(line.substr(line.find(' ')))));
      }
    });
  }

  static string listed(uint64_t key, const std::vector<uint64_t>& values) {
    string row = to_string(key);
    for (size_t i = 0; i < values.size(); ++i) row += (i == 0 ? '\t' : ',') + to_string(values[i]);
    return row + '\n';
  }

  string targets_by_source() const {
    return naive_map_reduce<uint64_t, uint64_t>(
        edges, [](Edge edge, auto emit) { emit(edge.from, edge.to); }, listed);
  }

  Scratch scratch;
  std::vector<Edge> edges;
};

TEST_F(Dataflow, ReduceSeesValuesInInputOrder) {
  const auto job_function = [](Job& job) {
    read_edges(job)
        .reduce([](uint64_t /*key*/, auto values) {
          std::vector<uint64_t> all;
          for (const uint64_t value : values) all.push_back(value);
          return all;
        })
        .write("from", "to");
  };
  expect_in_every_shape(job_function, {"edges"}, targets_by_source());
}

TEST_F(Dataflow, ACombinerIsAppliedInInputOrder) {
  const auto job_function = [](Job& job) {
    read_edges(job)
        .map_values([](uint64_t value) { return to_string(value); })
        .combine(
            [](string earlier, const string& later) { return std::move(earlier) + ',' + later; })
        .write("from", "to");
  };
  expect_in_every_shape(job_function, {"edges"}, targets_by_source());
}

TEST_F(Dataflow, AReduceMayLeaveValuesUnread) {
  const string expected = naive_map_reduce<uint64_t, uint64_t>(
      edges, [](Edge edge, auto emit) { emit(edge.from, edge.to); },
      [](uint64_t key, const auto& values) { return listed(key, {values[0]}); });
  expect_in_every_shape(
      [](Job& job) {
        read_edges(job)
            .reduce([](uint64_t, auto values) { return *values.begin(); })
            .write("a", "b");
      },
      {"edges"}, expected);
  expect_in_every_shape([](Job& job) { read_edges(job).combine(First{}).write("a", "b"); },
                        {"edges"}, expected);
}

TEST_F(Dataflow, ALaterStageSeesValuesByTheEarlierKey) {
  const auto job_function = [](Job& job) {
    read_edges(job)
        .combine(Max{})
        .map<uint64_t, uint64_t>([](uint64_t from, uint64_t to, auto& emit) { emit(to % 5, from); })
        .group()
        .write("class", "sources");
  };
  std::map<uint64_t, uint64_t> highest;
  for (const Edge edge : edges) highest[edge.from] = std::max(highest[edge.from], edge.to);
  expect_in_every_shape(
      job_function, {"edges"},
      naive_map_reduce<uint64_t, uint64_t>(
          std::vector(highest.begin(), highest.end()),
          [](auto pair, auto emit) { emit(pair.second % 5, pair.first); }, listed));
}

TEST_F(Dataflow, ConcatenatedInputsKeepTheirOrder) {
  const auto job_function = [](Job& job) {
    const auto all = read_edges(job);
    const auto odd = all.filter([](uint64_t, uint64_t to) { return to % 2 == 1; });
    const auto even = all.filter([](uint64_t, uint64_t to) { return to % 2 == 0; });
    odd.concat(even).group().write("from", "to");
  };
  std::ranges::stable_partition(edges, [](Edge edge) { return edge.to % 2 == 1; });
  expect_in_every_shape(job_function, {"edges"}, targets_by_source());
}

TEST_F(Dataflow, SeveralInputsAreGroupedByKey) {
  const auto job_function = [](Job& job) {
    const auto out = read_edges(job);
    const auto in = out.map<uint64_t, Unit>([](uint64_t, uint64_t to, auto& emit) { emit(to); });
    out.group()
        .with(in)
        .reduce([](uint64_t, auto targets, auto sources) {
          const auto in_degree = std::ranges::distance(sources);  // in any order
          return std::tuple(std::ranges::distance(targets), in_degree);
        })
        .write("node", "out", "in");
  };
  const string expected = naive_map_reduce<uint64_t, char>(
      edges,
      [](Edge edge, auto emit) {
        emit(edge.from, 'o');
        emit(edge.to, 'i');
      },
      [](uint64_t node, const auto& ends) {
        return to_string(node) + '\t' + to_string(std::ranges::count(ends, 'o')) + '\t' +
               to_string(std::ranges::count(ends, 'i')) + '\n';
      });
  expect_in_every_shape(job_function, {"edges"}, expected);
}

TEST_F(Dataflow, TopAppliesToTheOrderSoFar) {
  const auto job_function = [](Job& job) {
    read_edges(job)
        .sort_by([](uint64_t, uint64_t to) { return Descending{to}; })
        .top(500)
        .filter([](uint64_t from, uint64_t) { return from != 7; })
        .write("from", "to");
  };
  std::ranges::sort(edges, {}, [](Edge edge) { return std::pair(~edge.to, edge.from); });
  edges.resize(500);
  std::erase_if(edges, [](Edge edge) { return edge.from == 7; });
  string expected;
  for (const Edge edge : std::span(edges).first(100)) expected += listed(edge.from, {edge.to});
  expect_in_every_shape(job_function, {"edges", "--top", "100"}, expected);
}

TEST_F(Dataflow, IterationRunsUntilNothingChanges) {
  const auto job_function = [](Job& job) {
    const Counter reached = job.counter("reached");
    const auto graph = read_edges(job).filter([](uint64_t from, uint64_t) { return from != 7; });
    const auto start = read_edges(job).top(1).map_values([](uint64_t) { return uint64_t{0}; });
    const auto spread = [](uint64_t, auto hops, auto targets, auto& emit) {
      if (hops.empty()) return;
      const uint64_t next = *hops.begin() + 1;
      for (const uint64_t target : targets) emit(target, next);
    };
    const auto keep_first = [reached](uint64_t, auto known, auto offered) {
      if (!known.empty()) return *known.begin();
      reached.add();
      return *offered.begin();
    };
    start
        .iterate({reached},
                 [&](const Pairs<uint64_t, uint64_t>& hops) {
                   const auto known = hops.group();
                   const auto offers = known.with(graph).reduce<uint64_t, uint64_t>(spread);
                   return known.with(offers.combine(Min{})).reduce(keep_first);
                 })
        .write("node", "hops");
  };

  std::multimap<uint64_t, uint64_t> graph;
  for (const Edge edge : edges) graph.emplace(edge.from, edge.to);
  graph.erase(7);
  std::map<uint64_t, uint64_t> hops{{graph.begin()->first, 0}};
  for (std::queue<uint64_t> queue({graph.begin()->first}); !queue.empty(); queue.pop()) {
    for (auto [edge, end] = graph.equal_range(queue.front()); edge != end; ++edge) {
      if (hops.emplace(edge->second, hops[queue.front()] + 1).second) queue.push(edge->second);
    }
  }
  ASSERT_GT(hops.size(), 1000);
  string expected;
  for (const auto& [node, distance] : hops) expected += listed(node, {distance});
  expect_in_every_shape(job_function, {"edges"}, expected);
}

TEST_F(Dataflow, IterationsNestAndComputeTheirConstantsOnce) {
  write_file("one", "1 1\n");
  Counter constants_computed;
  const auto job_function = [&](Job& job) {
    constants_computed = job.counter("constants computed");
    const auto one = read_edges(job);
    const auto constant = one.map_values([counter = constants_computed](uint64_t value) {
      counter.add();
      return value;
    });
    const auto doubled = [](const auto& pairs) { return pairs.concat(pairs).combine(Sum{}); };
    one.iterate({.rounds = 3},
                [&](const auto& outer) {
                  return outer.iterate({.rounds = 2}, doubled)
                      .concat(constant.combine(Sum{}))
                      .combine(Sum{});
                })
        .write("key", "value");
  };
  EXPECT_EQ(run_job(job_function, {"one"}).out, "1\t85\n");  // 5, 21, 85
  EXPECT_EQ(constants_computed.total(), 1);
}

}  // namespace
}  // namespace quern::test
