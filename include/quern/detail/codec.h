#pragma once

#include <quern/detail/record.h>
#include <quern/detail/type_traits.h>

#include <quern/detail/millionths.h>
#include <bit>
#include <forward_list>
#include <limits>

// How keys and values become bytes. Encoded keys sort as the keys do, so the engine needs no
// comparator. Codec<T> has:
//   bound(value)           no less than the encoded size, in any form
//   put<form>(out, value)  may overshoot by PaddedStr::kPadding bytes
//   take<form>(reader)

namespace quern::detail {

enum class Form : uint8_t {
  value,     // compact, and tells its own end
  key,       // keeps the order, and tells its own end
  last_key,  // keeps the order, and may run to the end of the key
};

// Holds strings that could not be decoded in place.
using Scratch = std::forward_list<std::string>;

// Every value begins with a number, and no number begins with one of these marks, since they are
// the long forms of numbers that have short ones.
inline constexpr uint16_t kWrapMark = kSmallNumbers;            // before a sum that is out of range
inline constexpr uint16_t kStateMark = kSmallNumbers | 1 << 8;  // before the state of aggregates

[[noreturn]] void fail_sum_overflow();

struct Reader {
  const char* in;
  const char* end;
  Scratch* scratch = nullptr;  // needed for keys only
  uint64_t flip = 0;           // all ones inside a Descending

  uint64_t number() { return take_number(in, flip); }
  bool is_at_wrap_mark() const { return load<uint16_t>(in) == kWrapMark; }
};

char* put_terminated(char* out, Str text);
Str take_terminated(Reader& reader);

template <typename T>
struct Codec;

template <typename T>
concept Unsigned = Integer<T> && (std::is_unsigned_v<T> || std::same_as<T, char>);

template <Unsigned T>
struct Codec<T> {
  static size_t bound(T /*number*/) { return kMaxNumberSize; }
  template <Form>
  static char* put(char* out, T number) {
    if constexpr (sizeof(T) == 1) return put_number(out, static_cast<uint8_t>(number));
    return put_number(out, static_cast<uint64_t>(number));
  }
  template <Form>
  static T take(Reader& reader) {
    return static_cast<T>(reader.number());
  }
};

template <Integer T>
  requires(!Unsigned<T>)
struct Codec<T> {
  static size_t bound(T /*number*/) { return 1 + kMaxNumberSize; }
  template <Form kForm>
  static char* put(char* out, int64_t number) {
    const auto bits = static_cast<uint64_t>(number);
    const uint64_t sign = number < 0 ? ~uint64_t{0} : 0;
    // A value is zigzagged, so that small numbers of either sign are short. A key is its sign, and
    // then a magnitude whose bytes are inverted if a larger one must sort first.
    if constexpr (kForm == Form::value) return put_number(out, bits << 1 ^ sign);
    *out++ = number < 0 ? 0 : 1;
    return put_number(out, bits ^ sign, sign);
  }
  template <Form kForm>
  static T take(Reader& reader) {
    if (kForm == Form::value && reader.is_at_wrap_mark()) fail_sum_overflow();
    const uint64_t first = reader.number();
    if constexpr (kForm == Form::value) return static_cast<T>(first >> 1 ^ (0 - (first & 1)));
    const uint64_t sign = first - 1;
    return static_cast<T>(take_number(reader.in, reader.flip ^ sign) ^ sign);
  }
};

template <typename T>
  requires std::is_enum_v<T>
struct Codec<T> {
  using Number = Codec<std::underlying_type_t<T>>;

  static size_t bound(T value) { return Number::bound(std::to_underlying(value)); }
  template <Form kForm>
  static char* put(char* out, T value) {
    return Number::template put<kForm>(out, std::to_underlying(value));
  }
  template <Form kForm>
  static T take(Reader& reader) {
    return static_cast<T>(Number::template take<kForm>(reader));
  }
};

template <Floating T>
struct Codec<T> {
  static constexpr uint64_t kSign = uint64_t{1} << 63;

  static size_t bound(T /*number*/) { return 1 + sizeof(double); }
  template <Form kForm>
  static char* put(char* out, double number) {
    if constexpr (kForm == Form::value) {
      *out++ = 0;  // so that it is never taken for a mark
    } else {       // both zeros are one key, and so are all NaNs
      number = __builtin_isnan(number) ? std::numeric_limits<double>::quiet_NaN() : number + 0.0;
    }
    const auto bits = std::bit_cast<uint64_t>(number);
    // With the sign flipped, and the rest too if it is negative, the bits sort as the numbers do.
    const uint64_t ordered = std::byteswap((bits & kSign) != 0 ? ~bits : bits | kSign);
    std::memcpy(out, &ordered, sizeof ordered);
    return out + sizeof ordered;
  }
  template <Form kForm>
  static T take(Reader& reader) {
    if constexpr (kForm == Form::value) ++reader.in;
    const uint64_t ordered = std::byteswap(load<uint64_t>(reader.in) ^ reader.flip);
    reader.in += sizeof ordered;
    const uint64_t bits = (ordered & kSign) != 0 ? ordered ^ kSign : ~ordered;
    return static_cast<T>(std::bit_cast<double>(bits));
  }
};

template <>
struct Codec<Decimal> {
  static constexpr uint64_t kSign = uint64_t{1} << 63;

  // A value is a byte that tells its length and then its millionths; or a zero byte and all of its
  // units. Lengths are few and chosen by a branch, so the next record need not wait for its place.
  static constexpr char kShort = 6;
  static constexpr char kLong = 8;

  static size_t bound(Decimal /*number*/) { return 1 + sizeof(Decimal); }
  template <Form kForm>
  [[gnu::always_inline]] static char* put(char* out, Decimal number) {
    if constexpr (kForm == Form::value) {
      const int64_t millionths = guess_millionths(number);
      if (from_millionths(millionths) == number) [[likely]] {
        std::memcpy(out + 1, &millionths, sizeof millionths);
        if (__builtin_expect_with_probability(millionths << 16 >> 16 == millionths, 1, 1.0)) {
          *out = kShort;
          return out + 1 + kShort;
        }
        *out = kLong;
        return out + 1 + kLong;
      }
      *out++ = 0;
    }
    const uint64_t high = std::byteswap(static_cast<uint64_t>(number.units() >> 64) ^ kSign);
    const uint64_t low = std::byteswap(static_cast<uint64_t>(number.units()));
    std::memcpy(out, &high, sizeof high);
    std::memcpy(out + sizeof high, &low, sizeof low);
    return out + sizeof number;
  }
  template <Form kForm>
  [[gnu::always_inline]] static Decimal take(Reader& reader) {
    if constexpr (kForm == Form::value) {
      const char size = *reader.in++;
      const auto millionths = load<int64_t>(reader.in);
      if (size == kShort) [[likely]] {
        reader.in += kShort;
        return from_millionths(millionths << 16 >> 16);
      }
      if (size == kLong) {
        reader.in += kLong;
        return from_millionths(millionths);
      }
      if (size != 0) fail_sum_overflow();  // it is kWrapMark
    }
    const auto half = [&] {
      return std::byteswap(load<uint64_t>(std::exchange(reader.in, reader.in + 8)) ^ reader.flip);
    };
    const Decimal::Units high = static_cast<int64_t>(half() ^ kSign);
    return Decimal::from_units(high << 64 | half());
  }
};

template <String T>
struct Codec<T> {
  // Each byte may need an escape. Counting is not worth it for a short string.
  static size_t bound(Str text) {
    if (text.size() <= 256) [[likely]] {
      return kMaxNumberSize + 2 * text.size();
    }
    size_t escapes = 0;
    for (const char byte : text) escapes += static_cast<uint8_t>(byte) <= 1 ? 1 : 0;
    return kMaxNumberSize + text.size() + escapes;
  }
  template <Form kForm>
  static char* put(char* out, Str text) {
    if constexpr (kForm == Form::key) return put_terminated(out, text);
    if constexpr (kForm == Form::value) out = put_number(out, text.size());
    return put_bytes(out, text);
  }
  template <Form kForm>
  static T take(Reader& reader) {
    if constexpr (kForm == Form::key) return T(take_terminated(reader));
    const size_t size = kForm == Form::value ? reader.number() : reader.end - reader.in;
    return T(std::exchange(reader.in, reader.in + size), size);
  }
};

// One byte, so that a row of such values can be counted.
template <>
struct Codec<Unit> {
  static size_t bound(Unit /*unit*/) { return 1; }
  template <Form>
  static char* put(char* out, Unit /*unit*/) {
    return put_number(out, 0);
  }
  template <Form>
  static Unit take(Reader& reader) {
    ++reader.in;
    return {};
  }
};

template <typename T>
struct Codec<Descending<T>> {
  static size_t bound(const Descending<T>& key) { return Codec<T>::bound(key.value); }
  template <Form kForm>
  static char* put(char* out, const Descending<T>& key) {
    if constexpr (std::unsigned_integral<T>) return put_number(out, key.value, ~uint64_t{0});
    char* const end = Codec<T>::template put<Form::key>(out, key.value);
    for (; out != end; ++out) *out = static_cast<char>(~*out);
    return end;
  }
  template <Form>
  static Descending<T> take(Reader& reader) {
    reader.flip = ~reader.flip;
    Descending<T> key{Codec<T>::template take<Form::key>(reader)};
    reader.flip = ~reader.flip;
    return key;
  }
};

// Only the last part of a key may run to its end.
constexpr Form form_of_part(Form whole, bool is_last) {
  return whole == Form::last_key && !is_last ? Form::key : whole;
}

template <typename T, typename Parts = PartsOf<T>>
struct ProductCodec;

template <typename T, typename... Parts>
struct ProductCodec<T, TypeList<Parts...>> {
  static constexpr size_t kLast = sizeof...(Parts) - 1;

  static size_t bound(const T& product) {
    const auto& [... parts] = product;
    return (Codec<Parts>::bound(parts) + ...);
  }
  template <Form kForm>
  static char* put(char* out, const T& product) {
    return put_parts<kForm>(out, product, std::index_sequence_for<Parts...>());
  }
  template <Form kForm>
  static T take(Reader& reader) {
    return take_parts<kForm>(reader, std::index_sequence_for<Parts...>());
  }

 private:
  template <Form kForm, size_t... kIndex>
  static char* put_parts(char* out, const T& product, std::index_sequence<kIndex...> /*indices*/) {
    const auto& [... parts] = product;
    ((out = Codec<Parts>::template put<form_of_part(kForm, kIndex == kLast)>(out, parts)), ...);
    return out;
  }
  template <Form kForm, size_t... kIndex>
  static T take_parts(Reader& reader, std::index_sequence<kIndex...> /*indices*/) {
    // Braces are evaluated from left to right.
    return T{Codec<Parts>::template take<form_of_part(kForm, kIndex == kLast)>(reader)...};
  }
};

template <Product T>
struct Codec<T> : ProductCodec<T> {};

template <Array T>
struct Codec<T> {
  using Item = Codec<typename T::value_type>;

  static size_t bound(const T& items) {
    size_t size = 0;
    for (const auto& item : items) size += Item::bound(item);
    return size;
  }
  template <Form kForm>
  static char* put(char* out, const T& items) {
    for (const auto& item : items) out = Item::template put<form_of_part(kForm, false)>(out, item);
    return out;
  }
  template <Form kForm>
  static T take(Reader& reader) {
    T items;
    for (auto& item : items) item = Item::template take<form_of_part(kForm, false)>(reader);
    return items;
  }
};

template <typename T>
struct Codec<std::optional<T>> {
  // A table sizes its slots by an empty one, so that counts as full.
  static size_t bound(const std::optional<T>& item) {
    return 1 + (item ? Codec<T>::bound(*item) : Codec<T>::bound(T{}));
  }
  template <Form kForm>
  static char* put(char* out, const std::optional<T>& item) {
    out = put_number(out, item ? 1 : 0);
    return item ? Codec<T>::template put<kForm>(out, *item) : out;
  }
  template <Form kForm>
  static std::optional<T> take(Reader& reader) {
    if (reader.number() == 0) return std::nullopt;
    return Codec<T>::template take<kForm>(reader);
  }
};

template <typename T>
struct Codec<std::vector<T>> {
  static size_t bound(const std::vector<T>& items) {
    size_t size = kMaxNumberSize;
    for (const T& item : items) size += Codec<T>::bound(item);
    return size;
  }
  template <Form kForm>
  static char* put(char* out, const std::vector<T>& items) {
    out = put_number(out, items.size());
    for (const T& item : items) out = Codec<T>::template put<kForm>(out, item);
    return out;
  }
  template <Form kForm>
  static std::vector<T> take(Reader& reader) {
    std::vector<T> items(reader.number());
    for (auto&& item : items) item = Codec<T>::template take<kForm>(reader);
    return items;
  }
};

template <>
struct Codec<Cells> {
  static size_t bound(const Cells& cells);
  template <Form>
  static char* put(char* out, const Cells& cells);
  template <Form>
  static Cells take(Reader& reader);
};

// The result may refer to `scratch`, until the next key is decoded with it.
template <typename K>
inline K decode_key(PaddedStr bytes, Scratch& scratch) {
  if (!String<K> && !scratch.empty()) scratch.clear();
  Reader reader{bytes.data(), bytes.data() + bytes.size(), &scratch};
  return Codec<K>::template take<Form::last_key>(reader);
}

template <typename V>
inline V take_value(Reader& reader) {
  return Codec<V>::template take<Form::value>(reader);
}

inline Reader reader_of(PaddedStr values) { return {values.data(), values.data() + values.size()}; }

template <typename V>
inline V decode_value(PaddedStr bytes) {
  Reader reader = reader_of(bytes);
  return take_value<V>(reader);
}

template <typename V>
void encode_value(const V& value, std::string& bytes) {
  bytes.resize(Codec<V>::bound(value) + PaddedStr::kPadding);
  bytes.resize(Codec<V>::template put<Form::value>(bytes.data(), value) - bytes.data());
}

}  // namespace quern::detail
