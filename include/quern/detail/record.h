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
  explicit BatchWriter(Sink& sink) : sink_(sink) {}
  BatchWriter(const BatchWriter&) = delete;

  // Room for a record of up to `size` bytes, and for overshooting it by the padding.
  char* reserve(size_t size) {
    if (static_cast<size_t>(limit_ - free_) < size + PaddedStr::kPadding) [[unlikely]] {
      make_room(size);
    }
    return free_;
  }

  void commit(char* begin, char* key_end, char* end) {
    records_[count_] = {begin, static_cast<uint32_t>(key_end - begin),
                        static_cast<uint32_t>(end - key_end)};
    free_ = end;
    if (++count_ == kBatchSize) flush();
  }

  void flush();

 private:
  void make_room(size_t size);

  Sink& sink_;
  char* free_ = nullptr;
  char* limit_ = nullptr;
  size_t count_ = 0;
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
  virtual char* encode_state(char* out, const char* state) const = 0;

  // Combines one or more encoded values, in order.
  virtual void fold(PaddedStr values, std::string& result) const = 0;

  const Traits traits;
};

}  // namespace quern::detail
