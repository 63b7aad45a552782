#include "shuffle/block_index.h"

#include <algorithm>

namespace quern {
namespace {

constexpr size_t kEntriesInPage = 16;
constexpr size_t kNumbersInEntry = 6;

std::vector<Block> entries_in(Str page) {
  std::vector<Block> entries;
  for (const char* in = page.begin(); in != page.end();) {
    Block& entry = entries.emplace_back();
    entry.offset = detail::take_number(in);
    entry.size = static_cast<uint32_t>(detail::take_number(in));
    entry.spilled_size = static_cast<uint32_t>(detail::take_number(in));
    entry.listed_bytes = detail::take_number(in);
    entry.height = static_cast<uint8_t>(detail::take_number(in));
    const size_t label_size = detail::take_number(in);
    entry.label.assign(in, label_size);
    in += label_size;
  }
  return entries;
}

}  // namespace

Block write_index_page(std::span<const Block> entries, SpillFile& file) {
  Block page{.label = entries.front().label,
             .height = static_cast<uint8_t>(entries.front().height + 1)};
  ByteLog bytes;
  for (const Block& entry : entries) {
    char* out = bytes.reserve(kNumbersInEntry * detail::kMaxNumberSize + entry.label.size());
    for (const uint64_t number : std::array<uint64_t, kNumbersInEntry>{
             entry.offset, entry.size, entry.spilled_size, entry.listed_bytes, entry.height,
             entry.label.size()}) {
      out = detail::put_number(out, number);
    }
    bytes.set_end(detail::put_bytes(out, entry.label));
    page.listed_bytes += entry.bytes();
  }
  page.size = static_cast<uint32_t>(bytes.size());
  file.write({&page, 1}, bytes.data());
  return page;
}

void append_to_index(std::vector<Block>& index, Block block, SpillFile& file) {
  index.push_back(std::move(block));
  while (index.size() >= kEntriesInPage) {
    const std::span<const Block> last = std::span(index).last(kEntriesInPage);
    if (last.front().height != last.back().height) return;
    Block page = write_index_page(last, file);
    index.resize(index.size() - kEntriesInPage);
    index.push_back(std::move(page));
  }
}

BlockWalk::BlockWalk(const Shuffle& shuffle, const Run& run, const Partition& partition)
    : shuffle_(&shuffle), run_(&run), partition_(partition) {
  if (shuffle.spec().arrangement == Arrangement::as_emitted) {
    levels_.push_back({.rest = blocks_labelled(run.blocks, partition)});
    partition_ = {};  // only the entries in memory have been given numbers
  } else {
    levels_.push_back({.rest = blocks_with_keys_of(run.blocks, partition)});
  }
  descend();
}

void BlockWalk::advance() {
  levels_.back().rest = levels_.back().rest.subspan(1);
  descend();
}

void BlockWalk::skip_to(Str label) {
  partition_.begin = label;
  for (size_t depth = 0; depth < levels_.size(); ++depth) {
    std::span<const Block>& rest = levels_[depth].rest;
    if (rest.empty() || rest.front().label >= label) continue;
    rest = blocks_with_keys_of(rest, partition_);
    levels_.resize(depth + 1);
  }
  descend();
}

void BlockWalk::descend() {
  while (!levels_.empty()) {
    std::span<const Block>& rest = levels_.back().rest;
    if (rest.empty()) {
      levels_.pop_back();
      continue;
    }
    const Block& entry = rest.front();
    // Only a sorted block reaches past its label.
    const bool is_wanted =
        shuffle_->spec().arrangement == Arrangement::by_key || entry.label >= partition_.begin;
    if (entry.height == 0 && is_wanted) return;
    rest = rest.subspan(1);
    if (entry.height == 0) continue;
    Buffer buffer;
    Level inner{entries_in(shuffle_->read(*run_, entry, buffer))};
    inner.rest = blocks_with_keys_of(inner.page, partition_);
    levels_.push_back(std::move(inner));
  }
}

}  // namespace quern
