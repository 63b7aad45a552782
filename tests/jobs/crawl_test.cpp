// The crawl jobs against the words and links that a crawl was generated from, in every shape.

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>

#include "jobs.h"
#include "support/oracle.h"
#include "support/scratch.h"
#include "support/warc.h"

namespace quern::test {
namespace {

using std::string;
using Strings = std::vector<string>;
using Sets = std::map<string, std::set<string>>;

string rows_of(const Sets& sets) {
  string rows;
  for (const auto& [key, items] : sets) {
    rows += key + '\t';
    for (const string& item : items) rows += (item == *items.begin() ? "" : ",") + item;
    rows += '\n';
  }
  return rows;
}

class CrawlOracle : public ::testing::Test {
 protected:
  struct Source {
    string host;
    Strings words;
    Strings links;
  };

  // Hosts have several pages, in files, in a mirror and in archives. Every seventh has none.
  CrawlOracle() {
    std::array<string, 2> archives;
    for (unsigned i = 0; i < 3 * kHosts; ++i) {
      if (i % kHosts % 7 == 6) continue;
      const string html = add_page(i);
      const string& host = pages.back().host;
      if (i < 40) {
        write_file("in/" + host + ".html", html);
      } else if (i < 80) {
        write_file("in/mirror/" + host + "/a/index.html", html);
      } else {
        archives[i % 2] += warc_response("https://" + host + "/page", html);
      }
    }
    write_file("in/plain.warc", archives[0]);
    write_file("in/packed.warc", archives[1]);
    shell("gzip in/packed.warc");
  }

  std::vector<Source> pages;

 private:
  static constexpr unsigned kHosts = 1500;

  static string host_name(size_t number) { return "h" + std::to_string(number) + ".example.org"; }

  // Links lead to nearby hosts, so a search takes many rounds.
  string add_page(unsigned number) {
    std::mt19937 random(number);
    const string text = random_text(number, 150);
    Source& page =
        pages.emplace_back(host_name(number % kHosts), naive_words(text, jobs::kPageWords));
    string html = "<!doctype html><script>var hidden;</script><p title='no > words'>";
    for (const char c : text) html += c == '<' ? "&lt;" : c == '&' ? "&amp;" : string(1, c);
    for (size_t n = number == 0 ? 5 : random() % 3; n > 0; --n) {
      page.links.push_back(host_name((number + kHosts - 10 + random() % 60) % kHosts));
      html += "<a\nhref=http://" + page.links.back() + "/x></a><a href='/own'></a>";
    }
    return html;
  }

  Scratch scratch_;
};

TEST_F(CrawlOracle, WordsAndBigrams) {
  for (const size_t n : {1, 2}) {
    std::map<string, int> counts;
    for (const Source& page : pages) {
      for (size_t i = n - 1; i < page.words.size(); ++i) {
        ++counts[(n == 2 ? page.words[i - 1] + ' ' : "") + page.words[i]];
      }
    }
    std::multimap<int, string> by_count;
    for (const auto& [key, count] : counts) by_count.emplace(-count, key);
    string rows;
    for (const auto& [count, key] : by_count) rows += key + '\t' + std::to_string(-count) + '\n';
    expect_in_every_shape(n == 1 ? jobs::wordcount : jobs::bigrams, {"--html", "--top", "0", "in"},
                          rows);
  }
}

TEST_F(CrawlOracle, Index) {
  Sets hosts;
  for (const Source& page : pages) {
    for (const string& word : page.words) hosts[word].insert(page.host);
  }
  expect_in_every_shape(jobs::index, {"--html", "in"}, rows_of(hosts));
}

TEST_F(CrawlOracle, Links) {
  Sets out;
  Sets in;
  for (const Source& page : pages) {
    out.try_emplace(page.host);
    in.try_emplace(page.host);
    for (const string& target : page.links) {
      if (target == page.host) continue;
      out[page.host].insert(target);
      in[target].insert(page.host);
    }
  }
  expect_in_every_shape(jobs::outlinks, {"in"}, rows_of(out));
  expect_in_every_shape(jobs::inlinks, {"in"}, rows_of(in));
}

TEST_F(CrawlOracle, Degrees) {
  const string start = pages.front().host;
  std::set<string> seen{start};
  string rows;
  int hops = 0;
  for (std::set<string> frontier{start}; !frontier.empty();) {
    std::set<string> next;
    for (const Source& page : pages) {
      if (!frontier.contains(page.host)) continue;
      for (const string& target : page.links) {
        if (seen.insert(target).second) next.insert(target);
      }
    }
    ++hops;
    for (const string& host : next) rows += std::to_string(hops) + '\t' + host + '\n';
    frontier = next;
  }
  ASSERT_GT(hops, 20);
  expect_in_every_shape(jobs::degrees, {"--from", start, "in"}, rows);
}

}  // namespace
}  // namespace quern::test
