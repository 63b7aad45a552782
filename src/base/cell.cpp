#include <quern/cell.h>
#include <quern/detail/codec.h>
#include <quern/detail/order.h>

#include <format>
#include <stdexcept>

namespace quern {
namespace {

constexpr auto kTypeNames =
    std::to_array<Str>({"nothing", "a bool", "an integer", "an integer above 2^63", "a double",
                        "a Decimal", "a Date", "a Timestamp", "text", "a list"});

}  // namespace

Str Cell::type_name() const { return kTypeNames.at(value_.index()); }

void Cell::fail_not(size_t wanted) const {
  throw std::invalid_argument(
      std::format("a cell is read as {}, but holds {}", kTypeNames.at(wanted), type_name()));
}

std::strong_ordering operator<=>(const Cell& a, const Cell& b) {
  if (a.value_.index() != b.value_.index()) return a.value_.index() <=> b.value_.index();
  return std::visit(
      [&]<typename T>(const T& left) { return detail::total_order(left, std::get<T>(b.value_)); },
      a.value_);
}

namespace detail {
namespace {

// Each cell is the number of its type and then its value. Types count from 1 and a 0 ends the row,
// so that a row sorts before any that it begins.
constexpr uint64_t kEndOfCells = 0;

template <Form kForm, size_t kType = 1>
Cell take_cell(size_t type, Reader& reader) {
  if constexpr (kType < std::variant_size_v<Cell::Variant>) {
    if (type != kType) return take_cell<kForm, kType + 1>(type, reader);
    return Cell(
        Codec<std::variant_alternative_t<kType, Cell::Variant>>::template take<kForm>(reader));
  } else {
    return {};
  }
}

}  // namespace

size_t Codec<Cells>::bound(const Cells& cells) {
  size_t size = 1 + cells.size();
  for (const Cell& cell : cells) {
    cell.variant().visit([&]<typename T>(const T& value) {
      if constexpr (!std::same_as<T, std::monostate>) size += Codec<T>::bound(value);
    });
  }
  return size;
}

template <Form kForm>
char* Codec<Cells>::put(char* out, const Cells& cells) {
  for (const Cell& cell : cells) {
    out = put_number(out, cell.variant().index() + 1);
    cell.variant().visit([&]<typename T>(const T& value) {
      if constexpr (!std::same_as<T, std::monostate>)
        out = Codec<T>::template put<form_of_part(kForm, false)>(out, value);
    });
  }
  return put_number(out, kEndOfCells);
}

template <Form kForm>
Cells Codec<Cells>::take(Reader& reader) {
  Cells cells;
  for (uint64_t type = 0; (type = reader.number()) != kEndOfCells;) {
    cells.push_back(take_cell<form_of_part(kForm, false)>(type - 1, reader));
  }
  return cells;
}

template char* Codec<Cells>::put<Form::value>(char*, const Cells&);
template char* Codec<Cells>::put<Form::key>(char*, const Cells&);
template char* Codec<Cells>::put<Form::last_key>(char*, const Cells&);
template Cells Codec<Cells>::take<Form::value>(Reader&);
template Cells Codec<Cells>::take<Form::key>(Reader&);
template Cells Codec<Cells>::take<Form::last_key>(Reader&);

}  // namespace detail
}  // namespace quern
