#include "jobs.h"

namespace quern::jobs {

void htmltowords(Job& job) {
  job.pages({"-"})
      .map<Str, Unit>([](const Page& page, auto& emit) {
        for (const auto word : words(page.text(), kPageWords)) emit(word);
      })
      .in_input_order()
      .write("word");
}

void htmltohosts(Job& job) {
  job.pages({"-"})
      .map<Str, Unit>([](const Page& page, auto& emit) {
        for (const Str host : page.link_hosts()) emit(host);
      })
      .in_input_order()
      .write("host");
}

}  // namespace quern::jobs
