#include "tables/json_shapes.h"

#include <quern/detail/bytes.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "tables/json_tokens.h"

namespace quern {
namespace {

using detail::bits_of;
using detail::Sixteen;

// A bit for each of the next 32 bytes that passes the test.
[[gnu::always_inline]] inline uint32_t bits_where(const char* in, auto test) {
  return bits_of(test(detail::load<Sixteen>(in))) | bits_of(test(detail::load<Sixteen>(in + 16)))
                                                        << 16;
}

[[gnu::always_inline]] inline const char* first_where(const char* in, auto test) {
  uint32_t found = 0;
  while ((found = bits_where(in, test)) == 0) in += 32;
  return in + std::countr_zero(found);
}

[[gnu::always_inline]] inline bool begins_with(const char* in, Str padded) {
  for (size_t at = 0;; at += 16) {
    const uint32_t same =
        bits_of(detail::load<Sixteen>(in + at) == detail::load<Sixteen>(padded.data() + at));
    if (at + std::countr_zero(~same) >= padded.size()) return true;
    if (same != 0xFFFF) return false;
  }
}

// The first quote, backslash or control character.
[[gnu::always_inline]] inline const char* end_of_plain_text(const char* in) {
  return first_where(
      in, [](Sixteen bytes) { return (bytes == '"') | (bytes == '\\') | (bytes < ' '); });
}

// Stops at an escape that is not valid too.
const char* end_of_escaped_text(const char* in) {
  const auto is_hex = [](char byte) { return ascii::digit_value(byte) < 16; };
  while (*in == '\\' && (in[1] == 'u' ? std::all_of(in + 2, in + 6, is_hex)
                                      : Str(R"("\/bfnrt)").contains(in[1]))) {
    in = end_of_plain_text(in + 2);
  }
  return in;
}

Str token_at(const char* in) {
  return {in, first_where(in, [](Sixteen bytes) {
            return (bytes == ',') | (bytes == '}') | (bytes == ']') | (bytes <= ' ');
          })};
}

// The size of a number such as -12.5 at `in`; or 0 if there is none, or it is long or has an
// exponent.
[[gnu::always_inline]] inline size_t size_of_plain_number(const char* in) {
  const uint32_t others = bits_of(detail::load<Sixteen>(in) - '0' > 9) | ~uint32_t{0xFFFF};
  const size_t sign = *in == '-' ? 1 : 0;
  const size_t digits = std::countr_zero(others >> sign);
  size_t size = sign + digits;
  if (in[size] == '.') size += 1 + std::countr_zero(others >> (size + 1));
  // One branch, since any of these may depend on the data.
  const int faults = int{digits == 0} | (int{in[sign] == '0'} & int{digits > 1}) | int{size >= 16} |
                     int{(in[size] | 0x20) == 'e'};
  return faults != 0 || in[size - 1] == '.' ? 0 : size;
}

// Stands among the keys for an array. No key that is learned has a quote.
constexpr Str kArray = "\"";

std::string place_name(const std::vector<Str>& keys, bool is_string) {
  std::string name(is_string ? "s" : "l");
  for (const Str key : keys) name.append(key).append("\\");
  return name;
}

}  // namespace

JsonShapes::JsonShapes(const std::vector<std::string>& fields) : fields_(fields) {
  // A step fills one cell.
  if (std::set(fields.begin(), fields.end()).size() < fields.size()) lessons_left_ = 0;
}

void JsonShapes::learn(Str line) {
  if (lessons_left_ == 0) return;
  --lessons_left_;
  std::vector<Str> keys;
  Step** place = &first_;
  const char* from = line.begin();
  bool expects_key = false;
  for (const char* in = from; in != line.end() && bytes_left_ > 0;) {
    const char byte = *in;
    if (byte <= ' ' || Str("{[,:]}").contains(byte)) {
      if (byte == '{' || byte == '[') keys.push_back(byte == '[' ? kArray : Str());
      if (byte == '}' || byte == ']') keys.pop_back();
      if (byte > ' ') expects_key = (byte == '{' || byte == ',') && keys.back() != kArray;
      ++in;
      continue;
    }
    const bool is_string = byte == '"';
    const Str token =
        is_string ? Str(in + 1, end_of_escaped_text(end_of_plain_text(in + 1))) : token_at(in);
    in = token.end() + (is_string ? 1 : 0);
    if (expects_key) {
      if (token.contains('\\')) return;
      keys.back() = token;
      continue;
    }
    const auto [next, is_new] = places_.try_emplace(place_name(keys, is_string));
    if (is_new) bytes_left_ -= std::ssize(next->first);
    if (!add_step(*place, {Str(from, token.begin()), is_string ? Next::string : Next::literal,
                           cell_of(keys), &next->second}))
      return;
    place = &next->second;
    from = token.end();
  }
  if (bytes_left_ > 0) add_step(*place, {Str(from, line.end()), Next::line});
}

uint32_t JsonShapes::cell_of(const std::vector<Str>& keys) const {
  if (std::ranges::contains(keys, kArray)) return 0;
  const auto path = keys | std::views::join_with('.') | std::ranges::to<std::string>();
  const auto field = std::ranges::find(fields_, path);
  return field == fields_.end() ? 0 : static_cast<uint32_t>(1 + (field - fields_.begin()));
}

// False if there is no room for it.
bool JsonShapes::add_step(Step*& first, Step step) {
  constexpr size_t kMostAlternatives = 32;
  Step** end = &first;
  for (size_t count = 1; *end != nullptr; end = &(*end)->other, ++count) {
    if ((*end)->text == step.text) return true;
    if (count == kMostAlternatives) return false;
  }
  step.text =
      Str(texts_.emplace_back(step.text).append(sizeof(Sixteen), ' ')).substr(0, step.text.size());
  bytes_left_ -= std::ssize(step.text) + ptrdiff_t{sizeof step};
  *end = &steps_.emplace_back(step);
  return true;
}

const char* JsonShapes::read(const char* line, Str* row, Unescape unescape) const {
  const char* in = line;
  for (const Step* step = first_; step != nullptr;) {
    if (!begins_with(in, step->text)) {
      step = step->other;
      continue;
    }
    const char* const begin = in + step->text.size();
    if (step->next == Next::string) {
      // Unless this is the closing quote, no step will go on from it.
      in = end_of_plain_text(begin);
      row[step->cell] = Str(begin, in);
      if (*in == '\\') [[unlikely]] {
        in = end_of_escaped_text(in);
        if (step->cell > 0) {
          const std::optional<Str> text = *in == '"' ? unescape(Str(begin, in)) : std::nullopt;
          if (!text) return nullptr;
          row[step->cell] = *text;
        }
      }
    } else if (step->next == Next::line) {
      row[0] = Str(line, in);
      return begin;
    } else if (const size_t size = size_of_plain_number(begin); size > 0) {
      row[step->cell] = Str(begin, size);
      in = begin + size;
    } else if (const Str token = token_at(begin); is_json_literal(token)) {
      row[step->cell] = text_of_literal(token);
      in = token.end();
    } else {
      step = step->other;
      continue;
    }
    step = *step->following;
  }
  return nullptr;
}

}  // namespace quern
