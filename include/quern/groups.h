#pragma once

#include <quern/detail/value_filters.h>
#include <quern/pairs.h>

namespace quern {

// The values of one or more inputs, gathered under their keys. Keys come in order.
template <typename K, typename... Vs>
class Groups {
  using Flow = detail::Flow;

 public:
  explicit Groups(std::vector<Flow> inputs, uint64_t looked_up = 0)
      : inputs_(std::move(inputs)), looked_up_(looked_up) {}

  // Adds another input with the same type of key: `reduce` then gets one more range of values, and
  // is called for every key that any input has. This is how to join.
  template <typename V>
  Groups<K, Vs..., V> with(const Pairs<K, V>& other) const {
    return joined(other.group(), false);
  }

  // As `with`, but only the keys that the first input has are read from `other`. The rest of it is
  // skipped, so a few keys cost little, however large it is.
  template <typename V>
  Groups<K, Vs..., V> look_up(const Groups<K, V>& other) const {
    return joined(other, true);
  }

  // `function(key, values..., emit)` emits any number of pairs.
  template <Key K2, Value V2, Emitting<K2, V2, K, Values<Vs>&...> Function>
  Pairs<K2, V2> reduce(Function function) const {
    return Pairs<K2, V2>(
        each(false, [function = std::move(function)](PaddedStr key, auto& scratch, auto& writer,
                                                     auto... values) mutable {
          Emitter<K2, V2> emit(writer);
          function(detail::decode_key<K>(key, scratch), values..., emit);
        }));
  }

  // `function(key, values...)` returns the key's new value.
  template <GivingValue<K, Values<Vs>&...> Function>
  auto reduce(Function function) const {
    using V2 = detail::ResultOf<Function, K, Values<Vs>&...>;
    return Pairs<K, V2>(
        each(true, [function = std::move(function)](PaddedStr key, auto& scratch, auto& writer,
                                                    auto... values) mutable {
          detail::write_value<V2>(writer, key,
                                  function(detail::decode_key<K>(key, scratch), values...));
        }));
  }

  // The same keys, with only the values for which `function(value)` is true. A key may be left with
  // none.
  template <std::predicate<const Vs&...> Function>
    requires(sizeof...(Vs) == 1)
  Groups filter(Function function) const {
    return with_filter(
        detail::value_filter<Vs...>(detail::Satisfies<K, Function>{std::move(function)}, false));
  }

  // Leaves out each value that equals the one before it.
  Groups unique() const
    requires(sizeof...(Vs) == 1)
  {
    return with_filter(detail::value_filter<Vs...>(detail::DiffersFromLast<Vs...>(), true));
  }

  // Makes the groups the job's result: a row for each key, with its values as a list in the last
  // column. A list may be larger than memory.
  template <typename... Names>
  void write(const Names&... columns) const {
    write_to({}, columns...);
  }

  // See Pairs::write_to.
  template <typename... Names>
  void write_to(Str output, const Names&... columns) const {
    static_assert(sizeof...(Vs) == 1, "reduce several inputs before writing them");
    static_assert(sizeof...(Names) == detail::kColumns<K> + 1,
                  "give a name for each column of the key, and one for the list");
    inputs_.front().write(
        output, detail::table_of({Str(columns)...}, detail::cell_types<K, std::vector<Vs...>>(),
                                 detail::kColumns<K>, [](auto& row) {
                                   return std::make_unique<detail::ListRows<K, Vs...>>(row);
                                 }));
  }

 private:
  template <typename, typename...>
  friend class Groups;

  template <typename V>
  Groups<K, Vs..., V> joined(const Groups<K, V>& other, bool is_looked_up) const {
    std::vector<Flow> inputs = inputs_;
    inputs.push_back(other.inputs_.front());
    return Groups<K, Vs..., V>(std::move(inputs),
                               looked_up_ | uint64_t{is_looked_up} << sizeof...(Vs));
  }

  template <typename Function>
  Flow each(bool keeps_keys, Function function) const {
    auto call = [function = std::move(function)](PaddedStr key, auto& readers, auto& scratch,
                                                 auto& writer) mutable {
      try {
        [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
          function(key, scratch, writer, Values<Vs>(readers[kIndex])...);
        }(std::index_sequence_for<Vs...>());
      } catch (...) {
        detail::rethrow_from_key(detail::write_key<K>, key);
      }
    };
    return Flow::reduced(inputs_, looked_up_, detail::factory_of<detail::Reducer>(std::move(call)),
                         keeps_keys);
  }

  Groups with_filter(detail::ValueFilter filter) const {
    return Groups({inputs_.front().filtered(std::move(filter))});
  }

  std::vector<Flow> inputs_;
  uint64_t looked_up_;
};

}  // namespace quern
