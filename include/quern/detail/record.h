#pragma once

#include <quern/detail/bytes.h>

#include <array>
#include <span>
#include <string>
#include <vector>

// The engine sees encoded records only, a batch at a time, so one virtual call serves hundreds.

namespace quern::detail {

// A key, directly followed by its value, and that by PaddedStr::kPadding readable bytes.
struct Record {
  const char* data;
  uint32_t key_size;
  uint32_t value_size;

  PaddedStr key() const { return {data, key_size}; }
  PaddedStr value() const { return {data + key_size, value_size}; }
  PaddedStr bytes() const { return {data, size_t{key_size} + value_size}; }
};

inline constexpr size_t kBatchSize = 256;

// At most kBatchSize records.
using Batch = std::span<const Record>;

class Sink {
 public:
  virtual ~Sink() = default;

  // The batch is valid during the call.
  virtual void push(Batch batch) = 0;
};

class Cursor {
 public:
  virtual ~Cursor() = default;

  // Valid until the next call. Empty at the end, and ever after.
  virtual Batch next() = 0;
};

// Gathers records into batches for a sink.
class BatchWriter {
 public:
  // Where the next record goes. A loop keeps its own copy, which can then stay in registers.
  struct Tip {
    char* bytes;
    Record* record;
  };

  explicit BatchWriter(Sink& sink);
  BatchWriter(const BatchWriter&) = delete;

  // Makes room for a record of up to `size` bytes, and for overshooting it by the padding.
  void reserve(Tip& at, size_t size) {
    if (size > kSmallRecord) [[unlikely]] {
      at = reserve_large(at, size);
    }
  }

  void commit(Tip& at, const char* key_end, const char* end) {
    // Aligned, and both sizes at once: a record costs little else than its stores.
    const uint64_t sizes = (key_end - at.bytes) | (end - key_end) << 32;
    at.record->data = at.bytes;
    std::memcpy(reinterpret_cast<char*>(at.record++) + offsetof(Record, key_size), &sizes,
                sizeof sizes);
    at.bytes += (end - at.bytes + kAlignment - 1) & -kAlignment;
    if (at.record == records_.data() + kBatchSize) [[unlikely]] {
      at = flush(at);
    }
  }

  void flush() { tip = flush(tip); }

  Tip tip{};

 private:
  // There is always room to fill the batch with records of this size, so they need no check.
  static constexpr size_t kSmallRecord = 160;
  static constexpr ptrdiff_t kAlignment = 16;

  Tip flush(Tip at);
  Tip reserve_large(Tip at, size_t size);

  Sink& sink_;
  std::vector<char> bytes_;
  std::array<Record, kBatchSize> records_;
};

// A combining function, with its value type erased. Thread-safe.
class Combiner {
 public:
  struct Traits {
    size_t state_size;        // 0 if a value cannot live in a table's slot
    size_t max_encoded_size;  // of such a value
    bool commutative;
  };

  explicit Combiner(Traits combiner_traits) : traits(combiner_traits) {}
  virtual ~Combiner() = default;

  // Combines the value of each record into its state. A fresh state is all zero bytes.
  virtual void update(Batch batch, char* const* states, const bool* fresh) const = 0;
  // Completes records of which only the size of the key is set. Their keys lie at `bytes`, one
  // after another, each followed by room for a value of `max_encoded_size`.
  virtual void encode_states(std::span<Record> records, const char* const* states,
                             char* bytes) const = 0;

  // Combines one or more encoded values, in order.
  virtual void fold(PaddedStr values, std::string& result) const = 0;

  const Traits traits;
};

}  // namespace quern::detail
