#pragma once

#include <quern/detail/operators.h>

// Turns structs into bytes and back. Both sides are the same binary, so the format has no version.

namespace quern {

// A class with private members makes this its friend.
struct Serializer {
  // Calls `visit` on each number and string in `value`, and on the size of each vector before its
  // items. `visit` may change them.
  template <typename T, typename Visit>
  static void visit_scalars(T& value, Visit& visit) {
    if constexpr (std::is_same_v<T, std::string>) {
      visit(value);
    } else if constexpr (requires { value.resize(0); }) {
      uint64_t size = value.size();
      visit(size);
      value.resize(size);
      for (auto& item : value) visit_scalars(item, visit);
    } else if constexpr (std::is_class_v<T>) {
      auto& [... members] = value;
      (visit_scalars(members, visit), ...);
    } else {
      static_assert(std::is_integral_v<T> || std::is_enum_v<T>);
      auto number = static_cast<uint64_t>(value);
      visit(number);
      value = static_cast<T>(number);
    }
  }
};

template <typename T>
std::string serialize(T value) {
  std::string bytes;
  auto append = [&](const auto& scalar) { bytes += detail::encoded(scalar); };
  Serializer::visit_scalars(value, append);
  return bytes;
}

template <typename T>
T deserialize(Str bytes) {
  const detail::PaddedString padded(bytes);
  detail::Reader reader = detail::reader_of(padded.view());
  auto take = [&]<typename Scalar>(Scalar& scalar) { scalar = detail::take_value<Scalar>(reader); };
  T value{};
  Serializer::visit_scalars(value, take);
  return value;
}

}  // namespace quern
