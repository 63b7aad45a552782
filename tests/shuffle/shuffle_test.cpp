// The shuffle alone, against a std::map, with inputs large enough to reach its every mode.

#include "shuffle/shuffle.h"

#include <gtest/gtest.h>
#include <quern/combiners.h>
#include <quern/emitter.h>
#include <unistd.h>

#include <map>
#include <numeric>
#include <random>

#include <set>
#include "base/hash.h"
#include "shuffle/collector.h"
#include "shuffle/cursors.h"
#include "support/scratch.h"

namespace quern {
namespace {

using Input = std::vector<std::pair<std::string, uint64_t>>;
using Grouped = std::vector<std::pair<std::string, std::vector<uint64_t>>>;

// Ranges of distinct keys, of a few keys and of one, some with long common prefixes.
Input make_input(size_t range) {
  std::mt19937 random(3);
  Input input;
  for (const size_t keys : {size_t{1} << 30, size_t{500}, size_t{1}, range / 2}) {
    for (size_t i = 0; i < range; ++i) {
      const size_t key = random() % keys;
      const size_t prefix = key % 64 == 1 ? 150 : key % 4 * 6;
      input.emplace_back(std::string(prefix, '\0') + (key == 2 ? "" : std::to_string(key)),
                         input.size());
    }
  }
  return input;
}

Grouped model_of(const Input& input) {
  std::map<std::string, std::vector<uint64_t>> groups;
  for (const auto& [key, value] : input) groups[key].push_back(value);
  return {groups.begin(), groups.end()};
}

// Two collectors take turns at the input, as two threads would.
void fill(Shuffle& shuffle, const Input& input) {
  const size_t memory = shuffle.workspace().budget.collect_bytes();
  std::array collectors{Collector(shuffle, memory), Collector(shuffle, memory)};
  const size_t unit_size = input.size() / 3 + 1;
  for (size_t unit = 0; unit * unit_size < input.size(); ++unit) {
    collectors[unit % 2].enter({unit}, {unit + 1});
    detail::BatchBuffer batch(collectors[unit % 2]);
    for (size_t i = unit * unit_size; i < std::min(input.size(), (unit + 1) * unit_size); ++i) {
      detail::RecordWriter writer(batch);
      Emitter<Str, uint64_t>{writer}(input[i].first, input[i].second);
    }
    batch.flush();
  }
  for (Collector& collector : collectors) collector.finish();
  shuffle.finish(2);
}

Grouped read_back(const Shuffle& shuffle) {
  Grouped groups;
  for (const Partition& partition : make_partitions(std::array{&shuffle}, 4)) {
    const auto cursor = shuffle.open(partition);
    const size_t first = groups.size();
    for (Batch batch = cursor->next(); !batch.empty(); batch = cursor->next()) {
      for (const Record& record : batch) {
        if (groups.size() == first || groups.back().first != record.key()) {
          groups.emplace_back(record.key(), std::vector<uint64_t>());
        }
        for (auto values = detail::reader_of(record.value()); values.in != values.end;) {
          groups.back().second.push_back(values.number());
        }
      }
    }
  }
  return groups;
}

template <typename Function>
std::shared_ptr<const Combiner> combiner_of(Function function) {
  return std::make_shared<detail::TypedCombiner<uint64_t, Function>>(function);
}

class ShuffleModel : public ::testing::TestWithParam<size_t> {
 protected:
  Grouped shuffled(const ShuffleSpec& spec) {
    Shuffle shuffle(spec, workspace);
    fill(shuffle, input);
    EXPECT_EQ(workspace.spilled_bytes > 0, GetParam() == kMiB);
    return read_back(shuffle);
  }

  test::Scratch scratch;
  Workspace workspace{GetParam(), 2, "."};
  Input input = make_input(70'000);
  Grouped expected = model_of(input);
};

TEST_P(ShuffleModel, SortsStably) { EXPECT_TRUE(shuffled({}) == expected); }

TEST_P(ShuffleModel, PacksValuesInInputOrder) {
  EXPECT_TRUE(shuffled({.packs_values = true}) == expected);
}

TEST_P(ShuffleModel, KeepsAllValuesOfTheKeysThatAreNeeded) {
  Shuffle shuffle({.packs_values = true, .keys_needed = 3}, workspace);
  fill(shuffle, input);
  Grouped found = read_back(shuffle);
  ASSERT_LT(found.size(), expected.size());
  found.resize(3);
  expected.resize(3);
  EXPECT_TRUE(found == expected);
}

TEST_P(ShuffleModel, CombinesInKeyOrder) {
  for (auto& [key, values] : expected) values = {std::reduce(values.begin(), values.end())};
  EXPECT_TRUE(shuffled({.combiner = combiner_of(Sum{}), .order_matters = false}) == expected);
}

TEST_P(ShuffleModel, CombinesByHashInInputOrder) {
  for (auto& [key, values] : expected) values = {values.back()};
  const auto last = [](uint64_t /*earlier*/, uint64_t later) { return later; };
  Grouped found = shuffled({.arrangement = Arrangement::by_hash, .combiner = combiner_of(last)});
  std::ranges::sort(found);
  EXPECT_TRUE(found == expected);
}

TEST_P(ShuffleModel, GroupsByHashInInputOrder) {
  Grouped found = shuffled({.arrangement = Arrangement::by_hash, .packs_values = true});
  std::ranges::sort(found);
  EXPECT_TRUE(found == expected);
}

INSTANTIATE_TEST_SUITE_P(Budget, ShuffleModel, ::testing::Values(kMiB, kGiB));

class SpilledIndex : public ::testing::Test {
 protected:
  Shuffle& filled(Arrangement arrangement) {
    Shuffle& shuffle =
        stored.emplace(ShuffleSpec{.arrangement = arrangement, .packs_values = true}, workspace);
    fill(shuffle, input);
    size_t entries = 0;
    for (const quern::Run& run : shuffle.runs()) entries += run.blocks.size();
    EXPECT_LE(entries, arrangement == Arrangement::by_key ? 64 : shuffle.runs().size());
    return shuffle;
  }

  test::Scratch scratch;
  Workspace workspace{kMiB, 2, "."};
  MemoryBudget::Lease earlier_index = workspace.budget.lease_for_index(kMiB);
  Input input = make_input(200'000);
  Grouped expected = model_of(input);
  std::optional<Shuffle> stored;
};

TEST_F(SpilledIndex, ServesMergesAndLookUps) {
  const Shuffle& shuffle = filled(Arrangement::by_key);
  EXPECT_TRUE(read_back(shuffle) == expected);

  Input wanted;
  size_t values = 0;
  for (size_t i = 0; i < expected.size(); i += 1 + i % 9973) {
    wanted.emplace_back(expected[i].first, 0);
    values += expected[i].second.size();
  }
  Shuffle keys({}, workspace);
  fill(keys, wanted);
  size_t found = 0;
  const auto cursor = look_up(shuffle, keys.open({}));
  for (Batch batch = cursor->next(); !batch.empty(); batch = cursor->next()) {
    for (const Record& record : batch) {
      for (auto reader = detail::reader_of(record.value()); reader.in != reader.end; ++found) {
        EXPECT_EQ(input[reader.number()].first, record.key());
      }
    }
  }
  EXPECT_EQ(found, values);
}

TEST_F(SpilledIndex, ServesHashBuckets) {
  const Shuffle& shuffle = filled(Arrangement::by_hash);
  size_t keys = 0;
  for (size_t bucket = 0; bucket < kMostBuckets; bucket += 256) {
    const auto cursor = shuffle.open({number_label(bucket), number_label(bucket + 256)});
    std::set<std::string> own;
    for (Batch batch = cursor->next(); !batch.empty(); batch = cursor->next()) {
      for (const Record& record : batch) own.emplace(record.key());
    }
    keys += own.size();
  }
  EXPECT_EQ(keys, expected.size());
  Grouped found = read_back(shuffle);
  std::ranges::sort(found);
  EXPECT_TRUE(found == expected);
}

TEST_F(SpilledIndex, KeepsTheOrderOfEmitting) {
  Shuffle shuffle({.arrangement = Arrangement::as_emitted}, workspace);
  fill(shuffle, input);
  uint64_t next = 0;
  for (const auto& [key, values] : read_back(shuffle)) {
    for (const uint64_t value : values) ASSERT_EQ(value, next++);
  }
  EXPECT_EQ(next, input.size());
}

// These keys all have one hash, so partitioning them again cannot part them.
TEST(HashCombining, FallsBackOnSorting) {
  const test::Scratch scratch;
  constexpr uint64_t kZeroOfHash = 0xa0761d6478bd642f;
  ASSERT_EQ(hash_words(kZeroOfHash, 1), hash_words(kZeroOfHash, 2));
  Input input;
  for (size_t i = 0; i < 30'000; ++i) {
    std::string key(reinterpret_cast<const char*>(&kZeroOfHash), sizeof kZeroOfHash);
    input.emplace_back(key + std::to_string(10'000'000 + i % 10'000), 1);
  }
  Workspace workspace(kMiB, 2, ".");
  Shuffle shuffle({.arrangement = Arrangement::by_hash, .combiner = combiner_of(Sum{})}, workspace);
  fill(shuffle, input);
  Grouped expected = model_of(input);
  for (auto& [key, values] : expected) values = {3};
  EXPECT_TRUE(read_back(shuffle) == expected);
}

// The more runs there are, the fewer bytes of a key their ranks have room for.
TEST(Merge, OrdersKeysOfEverySizeFromAnyNumberOfRuns) {
  for (const size_t runs : {1, 3, 4, 40, 1100}) {
    Workspace workspace(kGiB, 2, ".");
    Shuffle shuffle({}, workspace);
    std::mt19937 random(5);
    Input input;
    Collector collector(shuffle, kMiB);
    collector.break_always();
    for (size_t run = 0; run < runs; ++run) {
      collector.enter({run}, {run + 1});
      detail::BatchBuffer batch(collector);
      for (size_t i = 0; i < 3000 / runs + 2; ++i) {
        std::string key(random() % 19, random() % 2 == 0 ? '\0' : '\xFF');
        if (!key.empty()) key.back() = static_cast<char>(random() % 3 - 1);
        detail::RecordWriter writer(batch);
        Emitter<Str, uint64_t>{writer}(key, input.size());
        input.emplace_back(key, input.size());
      }
      batch.flush();
    }
    collector.finish();
    shuffle.finish(2);
    ASSERT_EQ(shuffle.runs().size(), runs);
    EXPECT_TRUE(read_back(shuffle) == model_of(input)) << runs;
  }
}

TEST(SpillFile, NoticesDamage) {
  const test::Scratch scratch;
  const int descriptor = dup(0);  // the number that the spill file is about to get
  close(descriptor);
  SpillFile file(".");
  const std::string bytes = "some bytes to keep";
  Block block{.size = static_cast<uint32_t>(bytes.size())};
  file.write({&block, 1}, bytes.data());
  Buffer buffer;
  EXPECT_EQ(file.read(block, buffer), bytes);
  EXPECT_TRUE(test::names_in(".").empty());

  ASSERT_EQ(pwrite(descriptor, "?", 1, block.spilled_size - 1), 1);
  EXPECT_THROW(file.read(block, buffer), Error);
}

}  // namespace
}  // namespace quern
