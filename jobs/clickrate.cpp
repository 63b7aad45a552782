#include "jobs.h"

namespace quern::jobs {
namespace {

using Placement = std::pair<Str, Str>;        // page and ad
using Tally = std::pair<uint64_t, uint64_t>;  // clicks and impressions

constexpr const char* kOrderHint =
    "the arguments may be in the wrong order: impressions come first, then clicks";

std::string missing(const std::string& field, const char* option) {
  return "the field \"" + field +
         "\" is missing or empty; if it has another name, give that with " + option;
}

// In quotes where it would be unclear which ", " ends the page.
void append_part(std::string& key, Str part) {
  if (!part.contains(", ") && !part.starts_with('"')) {
    key += part;
    return;
  }
  key += '"';
  for (const char c : part) key.append(c == '"' ? 2 : 1, c);
  key += '"';
}

// Text keeps Hadoop's usual key, [page, ad]. Other formats have room for every column.
void write_rates(Job& job, const Pairs<Placement, Tally>& tallies) {
  const uint64_t scale = job.flag("--percent", "Rates from 0 to 100") ? 100 : 1;
  const bool counts = job.flag("--counts", "Add the columns clicks and impressions");
  const auto rate = [scale](Tally tally) {
    return static_cast<double>(scale * tally.first) / static_cast<double>(tally.second);
  };
  const auto write = [&](const auto& pairs, bool with_counts, auto... key_names) {
    if (!with_counts) return pairs.map_values(rate).write(key_names..., "rate");
    pairs.map_values([rate](Tally tally) { return std::pair(rate(tally), tally); })
        .write(key_names..., "rate", "clicks", "impressions");
  };
  const auto bracketed = [text = std::string()](Placement placement) mutable -> Str {
    append_part(text = '[', placement.first);
    append_part(text += ", ", placement.second);
    return text += ']';
  };
  if (job.format() == Format::tsv) return write(tallies.map_keys(bracketed), counts, "placement");
  write(tallies, counts || job.format() != Format::sexp, "page", "ad");
}

}  // namespace

// Joins the logs by impression, then adds up by page and ad. Neither log has to fit in memory.
void clickrate(Job& job) {
  const std::string impression_log = job.argument("IMPRESSIONS", "A file or folder of JSON lines");
  const std::string click_log = job.argument("CLICKS", "The same, for clicks");
  const std::string id =
      job.option("--id-field", "impressionId", "The impression's id, in both logs");
  const std::string page = job.option("--page-field", "referrer", "The page that showed the ad");
  const std::string ad = job.option("--ad-field", "adId", "The ad's id");
  const Counter distinct = job.counter("impressions");
  const Counter direct = job.counter("impressions without a page");
  const Counter repeats = job.counter("repeats of an impression");
  const Counter orphans = job.counter("clicks without an impression");

  const auto shown = job.json_lines({impression_log}, {id, page, ad}, /*optional=*/{page})
                         .map<Str, Placement>([=](const Row& row, auto& emit) {
                           if (row[0].empty()) return row.reject(missing(id, "--id-field"));
                           if (!row[2].empty()) return emit(row[0], {row[1], row[2]});
                           row.reject(missing(ad, "--ad-field") +
                                      (row[1].empty() ? std::string("; or ") + kOrderHint : ""));
                         });
  const auto clicked =
      job.json_lines({click_log}, {id}).map<Str, Unit>([=](const Row& row, auto& emit) {
        if (row[0].empty()) return row.reject(missing(id, "--id-field"));
        emit(row[0]);
      });

  const auto join = [=](Str /*id*/, auto placements, auto clicks, auto& emit) {
    if (placements.empty()) return orphans.add(std::ranges::distance(clicks));
    bool is_first = true;
    for (const Placement& placement : placements) {
      (is_first ? distinct : repeats).add();
      if (!std::exchange(is_first, false)) continue;
      if (placement.first.empty()) direct.add();
      emit(placement, {clicks.empty() ? 0 : 1, 1});
    }
  };
  write_rates(job, shown.group().with(clicked).reduce<Placement, Tally>(join).combine(Sum{}));

  job.before_writing([=] {
    if (distinct.total() == 0 || direct.total() < distinct.total()) return;
    throw Error("no impression in " + impression_log + " has the field \"" + page + "\"; " +
                kOrderHint + ". If the field has another name, give that with --page-field");
  });
}

}  // namespace quern::jobs
