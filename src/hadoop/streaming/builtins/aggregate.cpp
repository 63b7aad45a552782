#include "hadoop/streaming/builtins/aggregate.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <format>
#include <memory>
#include <optional>

#include "base/ascii.h"
#include "base/fail.h"
#include "hadoop/streaming/builtins/tally.h"
#include "hadoop/streaming/java_text.h"

namespace quern::streaming {
namespace {

// Of the values of one key, of which there is at least one.
class Summary {
 public:
  virtual ~Summary() = default;
  virtual void add(Str value) = 0;
  virtual std::string result() = 0;  // once
};

int64_t larger(int64_t a, int64_t b) { return std::max(a, b); }
int64_t smaller(int64_t a, int64_t b) { return std::min(a, b); }

template <int64_t (*kFold)(int64_t, int64_t), int64_t kStart>
class LongFold : public Summary {
  void add(Str value) override { total_ = kFold(total_, parse_long(value)); }
  std::string result() override { return std::to_string(total_); }

  int64_t total_ = kStart;
};

using LongSum = LongFold<wrapping_add, 0>;

class DoubleSum : public Summary {
  void add(Str value) override { total_ += parse_double(value); }
  std::string result() override { return format_double(total_); }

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
  std::string result() override { return best_; }

  std::optional<std::u16string> best_units_;
  std::string best_;
};

class DistinctCount : public Summary {
 public:
  explicit DistinctCount(Workspace& workspace) : values_(workspace) {}

 private:
  void add(Str value) override { values_.add(value, 1); }

  std::string result() override {
    uint64_t count = 0;
    values_.visit([&](Str, int64_t) { ++count; });
    return std::to_string(count);
  }

  Tally values_;
};

class Histogram : public Summary {
 public:
  explicit Histogram(Workspace& workspace) : counts_(workspace), items_by_count_(workspace) {}

 private:
  // Big-endian and offset, so that the bytes sort as the counts do.
  static constexpr uint64_t kSign = uint64_t{1} << 63;

  void add(Str value) override {
    const size_t tab = value.rfind('\t');
    counts_.add(value.substr(0, tab), tab == Str::npos ? 1 : parse_long(value.substr(tab + 1)));
  }

  std::string result() override {
    int64_t items = 0;
    int64_t total = 0;
    counts_.visit([&](Str, int64_t count) {
      ++items;
      total = wrapping_add(total, count);
      const uint64_t sortable = std::byteswap(count ^ kSign);
      items_by_count_.add({reinterpret_cast<const char*>(&sortable), sizeof sortable}, 1);
    });

    const double mean = static_cast<double>(total) / static_cast<double>(items);
    double squares = 0;
    int64_t rank = 0;
    int64_t least = 0;
    int64_t median = 0;
    int64_t count = 0;
    items_by_count_.visit([&](Str sortable, int64_t repeats) {
      count = static_cast<int64_t>(std::byteswap(detail::load<uint64_t>(sortable.data())) ^ kSign);
      if (rank == 0) least = count;
      if (rank <= items / 2) median = count;
      // One by one, for Hadoop's rounding.
      for (; repeats > 0; --repeats, ++rank)
        squares += std::pow(static_cast<double>(count) - mean, 2);
    });
    return std::format("{}\t{}\t{}\t{}\t{}\t{}", items, least, median, count, format_double(mean),
                       format_double(std::sqrt(squares / static_cast<double>(items))));
  }

  Tally counts_;
  Tally items_by_count_;
};

template <typename Kind>
std::unique_ptr<Summary> make(Workspace& workspace) {
  if constexpr (std::is_constructible_v<Kind, Workspace&>) {
    return std::make_unique<Kind>(workspace);
  } else {
    return std::make_unique<Kind>();
  }
}

constexpr std::pair<Str, std::unique_ptr<Summary> (*)(Workspace&)> kTypes[] = {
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

Group typed_group(Str key, Workspace& workspace) {
  const size_t colon = key.find(':');
  std::string room;
  for (const auto& [type, make_summary] : kTypes) {
    if (colon == Str::npos || !ascii::equals(type, key.substr(0, colon))) continue;
    return {std::string(repair_utf8(key.substr(colon + 1), room)), make_summary(workspace)};
  }
  fail(
      "aggregate wants a key of the form TYPE:ID, where TYPE is LongValueSum, LongValueMax, "
      "LongValueMin, DoubleValueSum, StringValueMax, StringValueMin, UniqValueCount or "
      "ValueHistogram");
}

void summarise(PairSource& source, PairSink& sink, std::function_ref<Group(Str key)> start_group) {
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

void aggregate(PairSource& source, PairSink& sink, Workspace& workspace) {
  summarise(source, sink, [&](Str key) { return typed_group(key, workspace); });
}

void sum_values(PairSource& source, PairSink& sink, Workspace& /*workspace*/) {
  summarise(source, sink,
            [](Str key) { return Group{std::string(key), std::make_unique<LongSum>()}; });
}

}  // namespace quern::streaming
