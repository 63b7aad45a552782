#pragma once

#include <quern/decimal.h>
#include <quern/detail/record.h>

#include <bit>
#include <concepts>
#include <forward_list>
#include <limits>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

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

struct Reader {
  const char* in;
  const char* end;
  Scratch* scratch = nullptr;  // needed for keys only
  uint64_t flip = 0;           // all ones inside a Descending

  uint64_t number() { return take_number(in, flip); }
};

char* put_terminated(char* out, Str text);
Str take_terminated(Reader& reader);

template <typename T>
struct Codec {
  static_assert(!std::is_same_v<T, T>, "not a key or value type; <quern/types.h> lists those");
};

template <typename T>
concept Unsigned = std::unsigned_integral<T> || std::same_as<T, char>;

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

template <std::signed_integral T>
  requires(!Unsigned<T>)
struct Codec<T> {
  static size_t bound(T /*number*/) { return 1 + kMaxNumberSize; }
  template <Form kForm>
  static char* put(char* out, int64_t number) {
    const auto bits = static_cast<uint64_t>(number);
    const uint64_t sign = number < 0 ? ~uint64_t{0} : 0;
    if constexpr (kForm == Form::value) return put_number(out, bits << 1 ^ sign);
    *out++ = number < 0 ? 0 : 1;
    return put_number(out, bits ^ sign, sign);
  }
  template <Form kForm>
  static T take(Reader& reader) {
    const uint64_t first = reader.number();
    if constexpr (kForm == Form::value) return static_cast<T>(first >> 1 ^ (0 - (first & 1)));
    const uint64_t sign = first - 1;
    return static_cast<T>(take_number(reader.in, reader.flip ^ sign) ^ sign);
  }
};

template <typename T>
  requires std::same_as<T, double> || std::same_as<T, float>
struct Codec<T> {
  static constexpr uint64_t kSign = uint64_t{1} << 63;

  static size_t bound(T /*number*/) { return sizeof(double); }
  template <Form kForm>
  static char* put(char* out, double number) {
    if constexpr (kForm != Form::value) {  // both zeros are one key, and so are all NaNs
      number = __builtin_isnan(number) ? std::numeric_limits<double>::quiet_NaN() : number + 0.0;
    }
    const auto bits = std::bit_cast<uint64_t>(number);
    const uint64_t ordered = std::byteswap((bits & kSign) != 0 ? ~bits : bits | kSign);
    std::memcpy(out, &ordered, sizeof ordered);
    return out + sizeof ordered;
  }
  template <Form>
  static T take(Reader& reader) {
    const uint64_t ordered = std::byteswap(load<uint64_t>(reader.in) ^ reader.flip);
    reader.in += sizeof ordered;
    const uint64_t bits = (ordered & kSign) != 0 ? ordered ^ kSign : ~ordered;
    return static_cast<T>(std::bit_cast<double>(bits));
  }
};

template <>
struct Codec<Decimal> {
  static constexpr uint64_t kSign = uint64_t{1} << 63;

  static size_t bound(Decimal /*number*/) { return sizeof(Decimal); }
  // A value need not keep the order, which saves turning its bytes round.
  template <Form kForm>
  static uint64_t turned(uint64_t half) {
    return kForm == Form::value ? half : std::byteswap(half);
  }
  template <Form kForm>
  static char* put(char* out, Decimal number) {
    const uint64_t high = turned<kForm>(static_cast<uint64_t>(number.units() >> 64) ^ kSign);
    const uint64_t low = turned<kForm>(static_cast<uint64_t>(number.units()));
    std::memcpy(out, &high, sizeof high);
    std::memcpy(out + sizeof high, &low, sizeof low);
    return out + sizeof number;
  }
  template <Form kForm>
  static Decimal take(Reader& reader) {
    const auto half = [&] {
      return turned<kForm>(load<uint64_t>(std::exchange(reader.in, reader.in + 8)) ^ reader.flip);
    };
    const Decimal::Units high = static_cast<int64_t>(half() ^ kSign);
    return Decimal::from_units(high << 64 | half());
  }
};

template <typename T>
concept String = std::same_as<T, Str> || std::same_as<T, std::string>;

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

template <>
struct Codec<Document> {
  static size_t bound(Document /*document*/) { return kMaxNumberSize; }
  template <Form>
  static char* put(char* out, Document document) {
    return put_number(out, document.index);
  }
  template <Form>
  static Document take(Reader& reader) {
    return {static_cast<uint32_t>(reader.number())};
  }
};

template <>
struct Codec<Place> {
  static size_t bound(Place /*place*/) { return 2 * kMaxNumberSize; }
  template <Form>
  static char* put(char* out, Place place) {
    return put_number(put_number(out, place.document.index), place.line);
  }
  template <Form kForm>
  static Place take(Reader& reader) {
    return {Codec<Document>::take<kForm>(reader), reader.number()};
  }
};

template <typename T>
struct Codec<Descending<T>> {
  static size_t bound(const Descending<T>& key) { return Codec<T>::bound(key.value); }
  template <Form kForm>
  static char* put(char* out, const Descending<T>& key) {
    static_assert(kForm != Form::value, "Descending is for keys");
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

template <typename T>
concept Tuple = requires { std::tuple_size<T>::value; };

template <Tuple T>
struct Codec<T> {
  static constexpr size_t kSize = std::tuple_size_v<T>;
  template <size_t kIndex>
  using Part = Codec<std::tuple_element_t<kIndex, T>>;

  static constexpr Form form_of(size_t index, Form whole) {
    return whole == Form::last_key && index + 1 < kSize ? Form::key : whole;
  }

  static size_t bound(const T& tuple) {
    return [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
      return (Part<kIndex>::bound(std::get<kIndex>(tuple)) + ...);
    }(std::make_index_sequence<kSize>());
  }
  template <Form kForm>
  static char* put(char* out, const T& tuple) {
    [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
      ((out = Part<kIndex>::template put<form_of(kIndex, kForm)>(out, std::get<kIndex>(tuple))),
       ...);
    }(std::make_index_sequence<kSize>());
    return out;
  }
  template <Form kForm>
  static T take(Reader& reader) {
    return [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
      return T{Part<kIndex>::template take<form_of(kIndex, kForm)>(reader)...};
    }(std::make_index_sequence<kSize>());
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
    static_assert(kForm == Form::value, "a vector can be a value, but not a key");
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

// Whether a T refers to bytes that it does not own.
template <typename T>
inline constexpr bool kBorrows = std::is_same_v<T, Str>;
template <template <typename...> class Holder, typename... Parts>
inline constexpr bool kBorrows<Holder<Parts...>> = (0 + ... + int{kBorrows<Parts>}) > 0;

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
