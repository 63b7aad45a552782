#pragma once

#include <quern/detail/type_traits.h>

// C++ turns 2.9 into the integer 2, and -1 into the largest unsigned number, without a word. A
// parameter of type Argument<T> takes whatever a T would, except that the first does not compile
// and the second throws. The check of a literal is folded away.

namespace quern::detail {

[[noreturn]] void fail_out_of_range(const std::string& number, size_t bits, bool is_signed);

template <typename T>
class Checked;

template <typename T>
using Argument = std::conditional_t<
    String<T>, Str,
    std::conditional_t<Integer<T> || Tuple<T> || Optional<T>, const Checked<T>&, const T&>>;

template <typename T>
[[gnu::always_inline]] inline const auto& unwrapped(const T& argument) {
  if constexpr (kIsA<T, Checked>) {
    return argument.get();
  } else {
    return argument;
  }
}

template <typename T>
[[gnu::always_inline]] inline T checked_cast(Argument<T> argument) {
  return T(unwrapped(argument));
}

template <Integer T>
class Checked<T> {
 public:
  Checked() = default;

  template <std::convertible_to<T> From>
    requires(!std::floating_point<From>)
  [[gnu::always_inline]] Checked(const From& from) : value_(static_cast<T>(from)) {
    if constexpr (std::integral<From> && !std::same_as<From, T>) {
      if (!keeps(from)) [[unlikely]] {
        fail(from);
      }
    }
  }

  template <std::floating_point From>
  Checked(const From& from) = delete ("the fraction would be lost: round it, or store a double");

  const T& get() const { return value_; }

 private:
  template <typename From>
  bool keeps(From from) const {
    if constexpr (std::same_as<From, char> && sizeof(T) == 1) return true;  // a byte has no sign
    if (std::same_as<T, char> && static_cast<From>(static_cast<uint8_t>(from)) == from) return true;
    return static_cast<From>(value_) == from && (+value_ < 1) == (+from < 1);
  }

  template <typename From>
  [[noreturn, gnu::noinline]] static void fail(From from) {
    const bool is_wide = sizeof from > sizeof(uint64_t);
    using Shown = std::conditional_t<std::is_signed_v<From>, int64_t, uint64_t>;
    fail_out_of_range(is_wide ? "a number" : std::to_string(static_cast<Shown>(from)),
                      std::same_as<T, bool> ? 1 : 8 * sizeof(T), std::is_signed_v<T>);
  }

  T value_{};
};

// Refers to a T that is costly to copy, unless it had to be made by a conversion.
template <typename T>
class Held {
 public:
  explicit Held(const T& given) : given_(&given) {}
  explicit Held(T&& made) : made_(std::move(made)) {}
  const T& get() const { return given_ != nullptr ? *given_ : *made_; }

 private:
  const T* given_ = nullptr;
  std::optional<T> made_;
};

template <typename T>
  requires std::is_trivially_destructible_v<T>
class Held<T> {
 public:
  explicit Held(const T& value) : value_(value) {}
  const T& get() const { return value_; }

 private:
  T value_;
};

template <template <typename...> class Template, typename... Parts>
  requires Tuple<Template<Parts...>>
class Checked<Template<Parts...>> : public Held<Template<Parts...>> {
  using T = Template<Parts...>;

 public:
  Checked() : Held<T>(T()) {}
  Checked(const T& tuple) : Held<T>(tuple) {}
  [[gnu::always_inline]] Checked(Argument<Parts>... parts)
      : Held<T>(T(Parts(unwrapped(parts))...)) {}

  template <template <typename...> class Other, typename... From>
    requires Tuple<Other<From...>> && (std::convertible_to<const From&, Argument<Parts>> && ...)
  Checked(const Other<From...>& tuple)
      : Held<T>(std::apply([](const auto&... parts) { return T(checked_cast<Parts>(parts)...); },
                           tuple)) {}
};

template <typename Item>
class Checked<std::optional<Item>> : public Held<std::optional<Item>> {
  using T = std::optional<Item>;

 public:
  Checked(std::nullopt_t /*nothing*/ = std::nullopt) : Held<T>(T()) {}
  Checked(const T& optional) : Held<T>(optional) {}

  template <std::convertible_to<Argument<Item>> From>
  Checked(const From& item) : Held<T>(T(checked_cast<Item>(item))) {}

  template <std::convertible_to<Argument<Item>> From>
  Checked(const std::optional<From>& optional) : Held<T>(optional.transform(checked_cast<Item>)) {}
};

}  // namespace quern::detail
