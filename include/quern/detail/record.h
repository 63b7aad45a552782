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

inline constexpr size_t kBatchSize = 512;

// At most kBatchSize records.
using Batch = std::span<const Record>;

class BatchSink {
 public:
  virtual ~BatchSink() = default;

  // The batch is valid during the call.
  virtual void push(Batch batch) = 0;
};

class Cursor {
 public:
  virtual ~Cursor() = default;

  // Valid until the next call. Empty at the end, and ever after.
  virtual Batch next() = 0;
};

// Gathers records into batches for a sink. Write through a RecordWriter.
class BatchBuffer {
 public:
  explicit BatchBuffer(BatchSink& sink);
  BatchBuffer(const BatchBuffer&) = delete;

  void flush() { cursor_ = flush(cursor_); }

 private:
  friend class RecordWriter;

  // Where the next record goes.
  struct WriteCursor {
    char* bytes;
    Record* record;
  };

  // There is always room to fill the batch with records of this size, so they need no check.
  static constexpr size_t kSmallRecord = 96;

  WriteCursor flush(WriteCursor at);
  WriteCursor reserve_large(WriteCursor at, size_t size);

  BatchSink& sink_;
  WriteCursor cursor_{};
  std::vector<char> bytes_;
  std::array<Record, kBatchSize> records_;
};

// Holds a batch's cursor for the length of a loop, where it can stay in registers. A batch has one
// writer at a time, and is flushed only between writers.
class RecordWriter {
 public:
  explicit RecordWriter(BatchBuffer& batch) : batch_(batch), cursor_(batch.cursor_) {}
  RecordWriter(const RecordWriter&) = delete;
  ~RecordWriter() { batch_.cursor_ = cursor_; }

  // Room for a record of up to `size` bytes, and for overshooting it by the padding.
  [[gnu::always_inline]] char* reserve(size_t size) {
    if (size > BatchBuffer::kSmallRecord) [[unlikely]] {
      cursor_ = batch_.reserve_large(cursor_, size);
    }
    return cursor_.bytes;
  }

  // Records are aligned, and both sizes are written at once: stores are most of their cost.
  [[gnu::always_inline]] void commit(const char* key_end, const char* end) {
    const uint64_t sizes = (key_end - cursor_.bytes) | (end - key_end) << 32;
    cursor_.record->data = cursor_.bytes;
    std::memcpy(reinterpret_cast<char*>(cursor_.record++) + offsetof(Record, key_size), &sizes,
                sizeof sizes);
    cursor_.bytes += (end - cursor_.bytes + 15) & -16;
    if (cursor_.record == batch_.records_.data() + kBatchSize) [[unlikely]] {
      cursor_ = batch_.flush(cursor_);
    }
  }

 private:
  BatchBuffer& batch_;
  BatchBuffer::WriteCursor cursor_;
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
