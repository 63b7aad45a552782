#include "best_ad_command.h"

#include <unistd.h>

#include <format>
#include <print>

#include "app/exit_status.h"
#include "app/help.h"
#include "base/fail.h"
#include "base/fractions.h"
#include "base/option_values.h"
#include "os/database.h"
#include "os/file.h"
#include "output/quoting.h"

namespace quern {
namespace {

// By the lower end of the 95% Wilson interval, which is exactly 0 without clicks.
constexpr const char* kQuery = R"(
  SELECT ad, rate, clicks, impressions FROM clickrate WHERE page = ?
  ORDER BY (clicks > 0) * (clicks + 1.9208 - 1.96 * sqrt(1.0 * clicks * (impressions - clicks) / impressions + 0.9604))
           / (impressions + 3.8416) DESC, ad
  LIMIT ?)";

void print_best_ads(const std::string& path, const std::string& page, int64_t top) {
  File::open(path);  // says more than SQLite does about a file that cannot be read
  constexpr const char* kRemedy =
      "make one with: quern clickrate --format sqlite -o FILE IMPRESSIONS CLICKS";
  std::optional<Database> database;
  std::optional<Database::Statement> query;
  try {
    query.emplace(database.emplace(path, Database::Access::read, path), kQuery);
  } catch (const Error& error) {
    fail("{}; it is not a table of click rates, so {}", error.what(), kRemedy);
  }
  query->bind_text(0, page);
  query->bind_integer(1, top == 0 ? -1 : top);
  std::string rows;
  while (query->step()) {
    std::array<char, kLongestFraction> rate;
    rows += std::format("{}\t{}\t{}\t{}\n", quoted(query->text(0), Quoting::tsv_cell),
                        Str(rate.data(), put_fraction(rate.data(), query->real(1))),
                        query->integer(2), query->integer(3));
  }
  if (rows.empty()) std::println(stderr, "quern best-ad: no ad was shown on '{}'", page);
  File::duplicate(STDOUT_FILENO, "standard output").write(rows);
}

}  // namespace

int best_ad_command(int argc, char** argv) {
  using Kind = Parameter::Kind;
  const Program program{"quern best-ad", "Print a page's best ads: ad, rate, clicks, impressions",
                        "--top 3 rates.db news.example"};
  return exit_status_of(program.name, [&] {
    auto given =
        parse_parameters(argc, argv, program,
                         {{Kind::argument, "DATABASE", "From clickrate --format sqlite"},
                          {Kind::argument, "PAGE", "As it is in the logs; '' for direct traffic"},
                          {Kind::option, "--top", "How many ads; 0 for all", "N", "1"}});
    if (!given) return 0;
    const std::vector<std::string>& tops = given->at("--top");
    const uint64_t top = tops.empty() ? 1 : OptionValue{"--top", tops.back()}.count(0, INT64_MAX);
    print_best_ads(given->at("DATABASE").back(), given->at("PAGE").back(),
                   static_cast<int64_t>(top));
    return 0;
  });
}

}  // namespace quern
