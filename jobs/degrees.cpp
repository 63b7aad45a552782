#include "jobs.h"

namespace quern::jobs {

// A breadth-first search. Each round offers a distance to the hosts that the last one's new hosts
// link to; a host is new if no earlier round made it an offer.
void degrees(Job& job) {
  const std::string given = job.option("--from", "", "The host to measure from (required)");
  const PageInput pages = job.pages(job.inputs());
  const Counter reached = job.counter("hosts reached");
  const Counter start_pages = job.counter("pages of the start");
  if (given.empty())
    throw UsageError("name the host to measure from, as in --from www.example.org");
  const std::string start = host_of_url(given).value_or(host_of_name(given));

  // Each page links to its own host, so that every crawled host is a key.
  const auto links = pages
                         .map<Str, Str>([=](const Page& page, auto& emit) {
                           const Str host = page.host();
                           if (host == start) start_pages.add();
                           emit(host, host);
                           for (const Str target : page.link_hosts()) {
                             if (target != host) emit(host, target);
                           }
                         })
                         .group();

  const auto first_offers = links.reduce<Str, uint64_t>([=](Str host, auto targets, auto& emit) {
    if (host != start) return;
    for (const Str target : targets) emit(target, target == start ? 0 : 1);
  });
  job.before_writing([=] {
    if (start_pages.total() > 0) return;
    throw Error("the crawl has no page of " + start + "; `quern outlinks` lists the hosts it has");
  });

  const auto visit = [reached](Str host, auto offer, auto earlier, auto targets, auto& emit) {
    const uint64_t hops = *offer.begin();
    if (hops == 0 || !earlier.empty()) return;
    reached.add();
    for (const Str target : targets) {
      if (target != host) emit(target, hops + 1);
    }
  };
  using Offers = Groups<Str, uint64_t>;
  first_offers
      .accumulate(Min{}, {.unchanged = reached},
                  [&](const Offers& latest, const Offers& earlier) {
                    return latest.look_up(earlier).look_up(links).reduce<Str, uint64_t>(visit);
                  })
      .map<std::pair<uint64_t, Str>, Unit>([](Str host, uint64_t hops, auto& emit) {
        if (hops > 0) emit(std::pair(hops, host));
      })
      .write("hops", "host");
}

}  // namespace quern::jobs
