#include <gtest/gtest.h>
#include <quern/error.h>

#include "base/units.h"
#include "fuzz/targets.h"
#include "hadoop/streaming/builtins/field_selection.h"
#include "hadoop/streaming/keys/key_order.h"
#include "hadoop/streaming/keys/partitioner.h"
#include "hadoop/streaming/scripts/line_parser.h"
#include "runtime/page_pool.h"
#include "support/oracle.h"

namespace quern::test {
namespace {

using TextPairs = std::vector<std::pair<std::string, std::string>>;

struct PairList : streaming::PairSink {
  void push(streaming::Pairs pairs) override {
    for (const streaming::Pair& pair : pairs) all.emplace_back(pair.key, pair.value);
  }

  TextPairs all;
};

TextPairs split_plainly(Str output, const streaming::LineSplit& split) {
  TextPairs pairs;
  for (const std::string& line : naive_lines(std::string(output))) {
    size_t at = line.find(split.separator);
    for (size_t i = 1; i < split.key_fields && at != Str::npos; ++i) {
      at = line.find(split.separator, at + split.separator.size());
    }
    pairs.emplace_back(line.substr(0, at),
                       at == Str::npos ? "" : line.substr(at + split.separator.size()));
  }
  return pairs;
}

TextPairs parse_in_steps(Str output, const streaming::LineSplit& split, size_t step) {
  PairList pairs;
  streaming::LineParser parser(split, pairs);
  while (!output.empty()) {
    const std::span<char> room = parser.room();
    const size_t count = output.copy(room.data(), std::min(step, room.size()));
    parser.parse(count);
    output.remove_prefix(count);
  }
  parser.finish();
  return pairs.all;
}

void check_key_fields(Str options, const std::string& separator, const TextPairs& pairs) {
  static streaming::Console console(true);
  const auto ranges = streaming::parse_key_ranges("options", options, console);
  const streaming::KeyOrder order{streaming::KeyOrder::By::key_fields, ranges, separator};
  const streaming::Partitioner partitioner{7, streaming::Partitioner::Hash::key_fields, ranges,
                                           separator};
  for (const auto& [key, value] : pairs) {
    const detail::PaddedString padded(key);
    std::string encoded(order.bound(key) + PaddedStr::kPadding, '\0');
    EXPECT_LE(order.put(encoded.data(), padded.view()) - encoded.data(), order.bound(key));
    EXPECT_LT(partitioner.partition_of(padded.view()), 7);
  }
}

void check_field_selection(Str options, const std::string& separator, const TextPairs& pairs) {
  streaming::Properties properties;
  properties.set("mapreduce.fieldsel.data.field.separator", separator);
  properties.set("mapreduce.fieldsel.map.output.key.value.fields.spec", options);
  const auto selection = streaming::FieldSelection::for_mapper(properties, false);
  PairList selected;
  streaming::PairWriter writer(selected);
  for (const auto& [key, value] : pairs) {
    selection.apply({detail::PaddedString(key).view(), detail::PaddedString(value).view()}, writer);
  }
  writer.flush();
  EXPECT_EQ(selected.all.size(), pairs.size());
}

}  // namespace

// The first line holds options for key fields or for selecting fields. The rest is a script's
// output.
void fuzz_streaming(Str bytes) {
  page_pool().limit(kMiB);
  const Str options = bytes.substr(0, bytes.find('\n'));
  const streaming::LineSplit split{std::array{"\t", ".", "::"}[bytes.size() % 3],
                                   1 + bytes.size() / 3 % 3};
  const Str output = bytes.substr(options.size());
  const TextPairs pairs = parse_in_steps(output, split, 1 + bytes.size() % 89);
  EXPECT_EQ(pairs, split_plainly(output, split));
  try {
    (options.starts_with('-') ? check_key_fields : check_field_selection)(options, ".", pairs);
  } catch (const UsageError& error) {
    EXPECT_STRNE(error.what(), "");
  }
}

}  // namespace quern::test
