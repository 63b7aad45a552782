#include "hadoop/streaming/keys/combiner_keys.h"

#include "base/fail.h"

namespace quern::streaming {
namespace {

// Lists what the partitioner sees of each key, with the reducer that holds it as the value.
void list_reducers(const Sorting& sorting, const Shuffle& combined, PairSink& sink) {
  PairWriter writer(sink);
  std::string room;
  for (uint32_t partition = 0; partition < sorting.partitioner.reducers; ++partition) {
    ShuffleReader reader(sorting, combined, partition);
    std::optional<std::string> previous;
    for_each_pair(reader, [&](const Pair& pair) {
      std::string fields = sorting.partitioner.fields_of(sorting.combined_key(pair, room));
      if (fields == previous) return;
      writer.write(fields, std::to_string(partition));
      previous = std::move(fields);
    });
  }
  writer.flush();
}

}  // namespace

void WholeKeyCheck::push(Pairs pairs) {
  for (const Pair& pair : pairs) {
    if (split_.key_end(pair.key) == Str::npos) continue;
    fail(
        "the key '{}' would be cut in two after the combiner, whose lines are split as the "
        "reducer's are. Set stream.reduce.input.field.separator and "
        "stream.reduce.output.field.separator to a separator that no key holds, or leave out "
        "-combiner",
        Str(pair.key));
  }
  next_.push(pairs);
}

void check_one_reducer_per_key(const Sorting& sorting, const Shuffle& combined) {
  const Sorting by_bytes;
  Shuffle keys({}, combined.workspace());
  ShuffleWriter writer(by_bytes, keys, 0, combined.workspace().budget.collect_bytes());
  list_reducers(sorting, combined, writer);
  writer.finish();
  keys.finish(1);

  ShuffleReader reader(by_bytes, keys, 0);
  std::optional<std::string> key;
  std::string reducer;
  for_each_pair(reader, [&](const Pair& pair) {
    if (key == Str(pair.key) && reducer != Str(pair.value)) {
      fail(
          "the combiner changes keys, and so reducers {} and {} would each get a part of the key "
          "'{}'. Its output is not partitioned again: change keys in the mapper instead",
          reducer, Str(pair.value), *key);
    }
    key = Str(pair.key);
    reducer = Str(pair.value);
  });
}

}  // namespace quern::streaming
