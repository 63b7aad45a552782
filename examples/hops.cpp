// hops START INPUT...   reads lines of the form "from to", and prints how far each node is from
// START. A breadth-first search, with joins and an iteration.
#include <quern/quern.h>

using quern::Str;
using Distances = quern::Pairs<Str, uint64_t>;

int main(int argc, char** argv) {
  return quern::run(argc, argv, [](quern::Job& job) {
    const std::string start = job.argument("START", "The node to measure from");
    const quern::Counter reached = job.counter("nodes reached");

    const auto links = job.text(job.inputs()).map<Str, Str>([](quern::Text text, auto& emit) {
      for (const quern::Text line : quern::lines(text)) {
        const size_t space = line.find(' ');
        if (space != Str::npos) {
          emit(line.substr(0, space), line.substr(space + 1));
        } else if (!line.empty()) {
          line.reject("a link needs two nodes; put a space between them");
        }
      }
    });
    const Distances origin = links.map<Str, uint64_t>([start](Str from, Str /*to*/, auto& emit) {
      if (from == start) emit(from, 0);
    });

    const auto offer = [](Str /*node*/, auto distance, auto targets, auto& emit) {
      if (distance.empty()) return;
      const uint64_t next = *distance.begin() + 1;
      for (const Str target : targets) emit(target, next);
    };
    const auto accept = [reached](Str /*node*/, auto known, auto offered) {
      if (!known.empty()) return *known.begin();
      reached.add();
      return *offered.begin();
    };
    const auto round = [&](const Distances& so_far) {
      const auto known = so_far.group();
      return known.with(known.with(links).reduce<Str, uint64_t>(offer)).reduce(accept);
    };
    origin.iterate({.unchanged = reached}, round).write("node", "hops");
  });
}
