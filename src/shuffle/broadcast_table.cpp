#include "shuffle/broadcast_table.h"

#include <bit>

#include "base/fail.h"
#include "base/hash.h"

namespace quern::detail {
namespace {

constexpr uint64_t kOffsetMask = (uint64_t{1} << 40) - 1;
constexpr size_t kAlwaysForBroadcast = 2 * kMiB;

// At most half full, so that a search is short and always meets an empty cell.
size_t index_cells(size_t keys) { return std::bit_ceil(2 * keys + 1); }

uint64_t hash_of_key(Str key) { return XXH3_64bits(key.data(), key.size()); }

}  // namespace

BroadcastTable::BroadcastTable(BroadcastSlot& slot, const Shuffle& shuffle)
    : slot_(slot), workspace_(shuffle.workspace()) {
  MemoryBudget& budget = workspace_.budget;
  const size_t room = std::min<size_t>(
      std::max(budget.pool_bytes(), kAlwaysForBroadcast) - workspace_.broadcast_bytes, UINT32_MAX);
  size_t keys = 0;
  size_t last = 0;  // the offset of the latest entry
  const auto cursor = shuffle.open({});
  for (Batch batch = cursor->next(); !batch.empty(); batch = cursor->next()) {
    for (const Record& record : batch) {
      char* out = entries_.reserve(sizeof(Header) + record.bytes().size());
      Header header = keys == 0 ? Header{} : load<Header>(entries_.data() + last);
      if (keys == 0 ||
          !equal(record.key(), {entries_.data() + last + sizeof header, header.key_size})) {
        ++keys;
        last = entries_.size();
        header = {record.key_size, 0};
        out = put_bytes(out + sizeof header, record.key());
      }
      header.values_size += record.value_size;
      std::memcpy(entries_.data() + last, &header, sizeof header);
      entries_.set_end(put_bytes(out, record.value()));
      if (entries_.size() + index_cells(keys) * sizeof(uint64_t) <= room) continue;
      fail(
          "a broadcast takes more than {}, which is all that fits; join without broadcast(), or "
          "raise --memory",
          format_size(room));
    }
  }
  build_index(keys);
  lease_ = budget.lease_for_index(size());
  workspace_.broadcast_bytes += size();
  slot_.table = this;
}

BroadcastTable::~BroadcastTable() {
  slot_.table = nullptr;
  workspace_.broadcast_bytes -= size();
}

void BroadcastTable::build_index(size_t keys) {
  mask_ = index_cells(keys) - 1;
  index_ = Buffer((mask_ + 1) * sizeof(uint64_t));
  auto* const cells = index_.as<uint64_t>();
  std::fill_n(cells, mask_ + 1, 0);
  for (size_t offset = 0; offset < entries_.size();) {
    const auto header = load<Header>(entries_.data() + offset);
    const uint64_t hash = hash_of_key({entries_.data() + offset + sizeof header, header.key_size});
    size_t at = hash & mask_;
    while (cells[at] != 0) at = (at + 1) & mask_;
    cells[at] = (hash & ~kOffsetMask) | (offset + 1);
    offset += sizeof header + header.key_size + header.values_size;
  }
}

PaddedStr BroadcastTable::find(PaddedStr key) const {
  const auto* const cells = index_.as<const uint64_t>();
  const uint64_t hash = hash_of_key(key);
  for (size_t at = hash & mask_; cells[at] != 0; at = (at + 1) & mask_) {
    if (((cells[at] ^ hash) & ~kOffsetMask) != 0) continue;
    const char* const entry = entries_.data() + (cells[at] & kOffsetMask) - 1;
    const auto header = load<Header>(entry);
    const PaddedStr found(entry + sizeof header, header.key_size);
    if (equal(found, key)) return {found.end(), header.values_size};
  }
  return {key.data(), 0};
}

PaddedStr BroadcastSlot::find(PaddedStr key) const { return table->find(key); }

PaddedStr BroadcastSlot::only() const {
  static constexpr std::array<char, PaddedStr::kPadding> kUnit{};
  return find({kUnit.data(), 1});
}

}  // namespace quern::detail
