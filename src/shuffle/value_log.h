#pragma once

#include <algorithm>
#include <array>

#include "runtime/buffer.h"
#include "shuffle/spec.h"

namespace quern {

// Values in the order they came, each with the number of the list that it belongs to. A value that
// equals the one before it, as a document's number mostly does, takes four bytes in all.
class ValueLog {
 public:
  // Adds one batch. It holds the log's ends, so that they can stay in registers.
  class Writer {
   public:
    Writer(ValueLog& log, Batch batch);
    Writer(const Writer&) = delete;
    ~Writer() {
      log_.notes_.set_end(reinterpret_cast<char*>(note_));
      log_.values_.set_end(out_);
    }

    // `list` is within 23 bits of zero.
    void add(int32_t list, PaddedStr value) {
      const auto size = static_cast<Note>(std::min<size_t>(value.size(), kLongValue));
      *note_++ = list << kListShift | size;
      if (size == kLongValue) out_ = detail::put_number(out_, value.size());
      out_ = detail::put_bytes(out_, value);
      last_ = 0;
    }

    // For a value that `short_form` has made. It is left out if `novelty` is 0 and it equals the
    // one before. Returns the size that was added to the list. A branch could not be predicted, so
    // what is not wanted is written and then overwritten.
    uint32_t add_short(int32_t list, uint64_t value, uint64_t novelty) {
      const auto size = static_cast<uint32_t>(value >> 56);
      const uint64_t change = value ^ std::exchange(last_, value);
      const uint32_t changed = 0 - uint32_t{change != 0};
      const uint32_t wanted = 0 - uint32_t{(change | novelty) != 0};
      *note_ = static_cast<Note>(list << kListShift | (~changed & kRepeats) | size);
      note_ += wanted & 1;
      std::memcpy(out_, &value, sizeof value);
      out_ += size & changed;
      return size & wanted;
    }

   private:
    ValueLog& log_;
    int32_t* note_;
    char* out_;
    uint64_t last_ = 0;  // no value is empty
  };

  static constexpr size_t kShortValue = 7;

  // A value of up to that many bytes, and in the last byte its size.
  static uint64_t short_form(PaddedStr value) {
    static constexpr std::array<uint64_t, kShortValue + 1> kMasks{
        0, 0xFF, 0xFFFF, 0xFFFFFF, 0xFFFFFFFF, 0xFFFFFFFFFF, 0xFFFFFFFFFFFF, 0xFFFFFFFFFFFFFF};
    return (detail::load<uint64_t>(value.data()) & kMasks[value.size()]) | value.size() << 56;
  }

  size_t size() const { return notes_.size() + values_.size(); }

  // Copies each value to `base + ends[list]`, and moves that end on. This empties the log.
  void scatter(char* base, uint32_t* ends);

 private:
  using Note = int32_t;
  static constexpr Note kLongValue = 0x7F;  // or longer: its size precedes it
  static constexpr Note kRepeats = 0x80;
  static constexpr int kListShift = 8;

  ByteLog notes_;
  ByteLog values_;
};

inline ValueLog::Writer::Writer(ValueLog& log, Batch batch)
    : log_(log), note_(reinterpret_cast<Note*>(log.notes_.reserve(batch.size() * sizeof(Note)))) {
  size_t size = batch.size() * detail::kMaxNumberSize;
  for (const Record& record : batch) size += record.value_size;
  out_ = log.values_.reserve(size);
}

}  // namespace quern
