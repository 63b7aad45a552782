#include "shuffle/value_log.h"

namespace quern {
namespace {

// Writes nothing past the value, where another list begins. Neighbouring values mostly have one
// size, so the branches are foreseen.
[[gnu::always_inline]] inline void copy_exactly(char* to, const char* from, size_t size) {
  if (size < 4) {
    to[0] = from[0];
    to[size / 2] = from[size / 2];
    to[size - 1] = from[size - 1];
  } else if (size <= 8) {
    std::memcpy(to, from, 4);
    std::memcpy(to + size - 4, from + size - 4, 4);
  } else {
    std::memcpy(to, from, size);
  }
}

}  // namespace

void ValueLog::scatter(char* base, uint32_t* ends) {
  constexpr size_t kAhead = 32;
  std::fill_n(notes_.reserve(2 * kAhead * sizeof(Note)), 2 * kAhead * sizeof(Note), '\0');
  const auto* note = reinterpret_cast<const Note*>(notes_.data());
  const char* in = values_.data();
  for (const Note* const last = note + notes_.size() / sizeof(Note); note != last; ++note) {
    __builtin_prefetch(ends + (note[2 * kAhead] >> kListShift));
    __builtin_prefetch(base + ends[note[kAhead] >> kListShift], 1);
    size_t size = *note & kLongValue;
    if (size == kLongValue) [[unlikely]] {
      size = detail::take_number(in);
    }
    in += (*note & kRepeats) != 0 ? 0 : size;
    uint32_t& end = ends[*note >> kListShift];
    copy_exactly(base + std::exchange(end, end + size), in - size, size);
  }
  *this = {};
}

}  // namespace quern
