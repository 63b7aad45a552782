#pragma once

#include <quern/cell.h>
#include <quern/types.h>

#include <array>
#include <concepts>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

// Sorts the types of keys and values into a few kinds, so that encoding, ordering, adding and
// printing each need one rule for a kind.

namespace quern {
namespace detail {

template <typename T, template <typename...> class Template>
inline constexpr bool kIsA = false;
template <template <typename...> class Template, typename... Arguments>
inline constexpr bool kIsA<Template<Arguments...>, Template> = true;

template <typename T>
inline constexpr bool kIsArray = false;
template <typename Item, size_t kSize>
inline constexpr bool kIsArray<std::array<Item, kSize>> = kSize > 0;

template <typename T>
concept Integer = std::integral<T> && sizeof(T) <= sizeof(uint64_t);
template <typename T>
concept Floating = std::same_as<T, double> || std::same_as<T, float>;
template <typename T>
concept String = std::same_as<T, Str> || std::same_as<T, std::string>;
template <typename T>
concept Scalar = Integer<T> || Floating<T> || String<T> || std::is_enum_v<T> ||
                 std::same_as<T, Decimal> || std::same_as<T, Unit> || std::same_as<T, Cells>;

template <typename T>
concept Optional = kIsA<T, std::optional>;
template <typename T>
concept Array = kIsArray<T>;
template <typename T>
concept Vector = kIsA<T, std::vector>;
template <typename T>
concept Tuple = (kIsA<T, std::tuple> || kIsA<T, std::pair>) && !std::is_empty_v<T>;
template <typename T>
concept Struct = std::is_class_v<T> && std::is_aggregate_v<T> && !std::is_empty_v<T> &&
                 !requires { std::tuple_size<T>::value; } && !kIsA<T, Descending>;

// Something that `auto& [...parts]` takes apart.
template <typename T>
concept Product = Tuple<T> || Struct<T>;

// Structs of quern's own, which stand for one thing.
template <typename T>
concept Atom = std::same_as<T, Document> || std::same_as<T, Place> || std::same_as<T, Date> ||
               std::same_as<T, Timestamp> || std::same_as<T, Raw>;

template <typename... Types>
struct TypeList {};

template <typename T>
auto list_parts(T& value) {
  if constexpr (Product<T> || kIsA<T, Descending>) {
    [[maybe_unused]] auto& [... parts] = value;
    return TypeList<decltype(parts)...>();
  } else if constexpr (Optional<T> || Array<T> || Vector<T>) {
    return TypeList<typename T::value_type>();
  } else {
    return TypeList<>();
  }
}

// The types that a T is directly made of.
template <typename T>
using PartsOf = decltype(list_parts(std::declval<T&>()));

// Whether `test.operator()<U>()` holds for T, or for any type that T is made of, however deep.
template <typename T>
consteval bool is_or_holds(auto test) {
  return test.template operator()<T>() || [&]<typename... Parts>(TypeList<Parts...>) {
    return (is_or_holds<Parts>(test) || ...);
  }(PartsOf<T>());
}

inline constexpr auto kIsForeign = []<typename T> {
  return !std::same_as<T, std::remove_cvref_t<T>> ||
         !(Scalar<T> || Product<T> || Optional<T> || Array<T> || Vector<T> || kIsA<T, Descending>);
};

template <typename T>
inline constexpr bool kIsKey =
    !is_or_holds<T>(kIsForeign) && !is_or_holds<T>([]<typename U> { return Vector<U>; });

template <typename T>
inline constexpr bool kIsValue =
    !is_or_holds<T>(kIsForeign) && !is_or_holds<T>([]<typename U> { return kIsA<U, Descending>; });

// Whether a T refers to bytes that it does not own.
template <typename T>
inline constexpr bool kBorrows = is_or_holds<T>([]<typename U> { return std::same_as<U, Str>; });

// The key or value type for what a function returns. A word, a line and a field are each a Str.
template <typename Function, typename... Arguments>
using ResultOf = std::conditional_t<
    std::derived_from<std::remove_cvref_t<std::invoke_result_t<Function&, Arguments...>>, Str>, Str,
    std::remove_cvref_t<std::invoke_result_t<Function&, Arguments...>>>;

}  // namespace detail

// <quern/types.h> lists the types that these admit.
template <typename T>
concept Key = detail::kIsKey<T>;
template <typename T>
concept Value = detail::kIsValue<T>;

}  // namespace quern
