#pragma once

#include <quern/detail/record.h>

#include <array>
#include <functional>
#include <span>
#include <string>

#include "runtime/buffer.h"

// What flows through a streaming job: keys and values as text, a batch at a time.

namespace quern::streaming {

// Hadoop's Text, LongWritable and NullWritable. A number travels as its decimal digits.
enum class Type : uint8_t { text, number, null };

struct PairType {
  Type key = Type::text;
  Type value = Type::text;

  bool operator==(const PairType&) const = default;
};

struct Pair {
  PaddedStr key{nullptr, 0};
  PaddedStr value{nullptr, 0};
};

// At most detail::kBatchSize pairs.
using Pairs = std::span<const Pair>;
using PairArray = std::array<Pair, detail::kBatchSize>;

// How a pair becomes a line. The separator is written only between a key and a value.
struct LineFormat {
  std::string separator;
  bool has_key = true;
  bool has_value = true;
};

void append_lines(Pairs pairs, const LineFormat& format, ByteLog& lines);

class PairSource {
 public:
  virtual ~PairSource() = default;

  // Valid until the next call. Empty at the end, and ever after.
  virtual Pairs next() = 0;

  // The same as lines, many batches at a time. The result may lie in `room`.
  virtual Str next_lines(const LineFormat& format, ByteLog& room);
};

class PairSink {
 public:
  virtual ~PairSink() = default;

  // The pairs are valid during the call.
  virtual void push(Pairs pairs) = 0;
};

// Copies single pairs into batches for a sink.
class PairWriter : private detail::BatchSink {
 public:
  explicit PairWriter(PairSink& sink) : sink_(sink), writer_(*this) {}

  void write(Str key, Str value);
  void flush() { writer_.flush(); }

 private:
  void push(detail::Batch batch) override;

  PairSink& sink_;
  detail::BatchBuffer writer_;
  PairArray pairs_;
};

template <typename Visit>
void for_each_pair(PairSource& source, Visit visit) {
  for (Pairs pairs = source.next(); !pairs.empty(); pairs = source.next()) {
    for (const Pair& pair : pairs) visit(pair);
  }
}

}  // namespace quern::streaming
