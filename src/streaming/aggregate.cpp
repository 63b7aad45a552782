#include "streaming/aggregate.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <optional>
#include <set>

#include "base/fail.h"
#include "streaming/java_text.h"

namespace quern::streaming {
namespace {

// Of the values of one key, of which there is at least one.
class Summary {
 public:
  virtual ~Summary() = default;
  virtual void add(Str value) = 0;
  virtual std::string result() const = 0;
};

int64_t larger(int64_t a, int64_t b) { return std::max(a, b); }
int64_t smaller(int64_t a, int64_t b) { return std::min(a, b); }

template <int64_t (*kFold)(int64_t, int64_t), int64_t kStart>
class LongFold : public Summary {
  void add(Str value) override { total_ = kFold(total_, parse_long(value)); }
  std::string result() const override { return std::to_string(total_); }

  int64_t total_ = kStart;
};

using LongSum = LongFold<wrapping_add, 0>;

class DoubleSum : public Summary {
  void add(Str value) override { total_ += parse_double(value); }
  std::string result() const override { return format_double(total_); }

  double total_ = 0;
};

// Java compares strings by their UTF-16 units.
template <typename Better>
class BestString : public Summary {
  void add(Str value) override {
    std::u16string units = to_utf16(value);
    if (best_units_ && !Better()(units, *best_units_)) return;
    best_units_ = std::move(units);
    best_ = value;
  }
  std::string result() const override { return best_; }

  std::optional<std::u16string> best_units_;
  std::string best_;
};

class DistinctCount : public Summary {
  void add(Str value) override { values_.emplace(value); }
  std::string result() const override { return std::to_string(values_.size()); }

  std::set<std::string> values_;
};

class Histogram : public Summary {
  void add(Str value) override {
    const size_t tab = value.rfind('\t');
    int64_t& count = counts_[std::string(value.substr(0, tab))];
    count = wrapping_add(count, tab == Str::npos ? 1 : parse_long(value.substr(tab + 1)));
  }

  std::string result() const override {
    std::vector<int64_t> counts;
    int64_t total = 0;
    for (const auto& [item, count] : counts_) {
      counts.push_back(count);
      total = wrapping_add(total, count);
    }
    std::ranges::sort(counts);
    const auto items = static_cast<double>(counts.size());
    const double mean = static_cast<double>(total) / items;
    double squares = 0;
    for (const int64_t count : counts) squares += std::pow(static_cast<double>(count) - mean, 2);
    return fmt::format("{}\t{}\t{}\t{}\t{}\t{}", counts.size(), counts.front(),
                       counts[counts.size() / 2], counts.back(), format_double(mean),
                       format_double(std::sqrt(squares / items)));
  }

  std::map<std::string, int64_t> counts_;
};

template <typename Kind>
std::unique_ptr<Summary> make() {
  return std::make_unique<Kind>();
}

constexpr std::pair<Str, std::unique_ptr<Summary> (*)()> kTypes[] = {
    {"LongValueSum", make<LongSum>},
    {"LongValueMax", make<LongFold<larger, INT64_MIN>>},
    {"LongValueMin", make<LongFold<smaller, INT64_MAX>>},
    {"DoubleValueSum", make<DoubleSum>},
    {"StringValueMax", make<BestString<std::greater<>>>},
    {"StringValueMin", make<BestString<std::less<>>>},
    {"UniqValueCount", make<DistinctCount>},
    {"ValueHistogram", make<Histogram>},
};

struct Group {
  std::string name;  // the key of the result
  std::unique_ptr<Summary> summary;
};

Group typed_group(Str key) {
  const size_t colon = key.find(':');
  std::string room;
  for (const auto& [type, make_summary] : kTypes) {
    if (colon == Str::npos || !same_but_for_case(type, key.substr(0, colon))) continue;
    return {std::string(repair_utf8(key.substr(colon + 1), room)), make_summary()};
  }
  fail(
      "aggregate wants a key of the form TYPE:ID, where TYPE is LongValueSum, LongValueMax, "
      "LongValueMin, DoubleValueSum, StringValueMax, StringValueMin, UniqValueCount or "
      "ValueHistogram");
}

void summarise(PairSource& source, PairSink& sink, Group (*start_group)(Str key)) {
  PairWriter writer(sink);
  std::string key;
  std::string room;
  Group group;
  for_each_pair(source, [&](const Pair& pair) {
    const bool is_new = !group.summary || pair.key != key;
    if (is_new && group.summary) writer.write(group.name, group.summary->result());
    try {
      if (is_new) group = start_group(key = pair.key);
      group.summary->add(repair_utf8(pair.value, room));
    } catch (const Error& error) {
      fail("at the key '{}': {}", key, error.what());
    }
  });
  if (group.summary) writer.write(group.name, group.summary->result());
  writer.flush();
}

}  // namespace

void aggregate(PairSource& source, PairSink& sink) { summarise(source, sink, typed_group); }

void sum_values(PairSource& source, PairSink& sink) {
  summarise(source, sink, [](Str key) { return Group{std::string(key), make<LongSum>()}; });
}

}  // namespace quern::streaming
