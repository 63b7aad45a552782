#include "jobs.h"

namespace quern::jobs {

// A pair with kNoItem gives its host a row, even if that has no links.

void outlinks(Job& job) {
  const auto links = job.pages(job.inputs()).map<StrPair, Unit>([](const Page& page, auto& emit) {
    const Str host = page.host();
    emit(StrPair(host, kNoItem));
    for (const Str target : page.link_hosts()) {
      if (target != host) emit(StrPair(host, target));
    }
  });
  write_sets(links, "host", "links_to");
}

void inlinks(Job& job) {
  const auto links = job.pages(job.inputs()).map<StrPair, Unit>([](const Page& page, auto& emit) {
    const Str host = page.host();
    emit(StrPair(host, kNoItem));
    for (const Str target : page.link_hosts()) {
      if (target != host) emit(StrPair(target, host));
    }
  });
  write_sets(links, "host", "linked_from");
}

}  // namespace quern::jobs
