#pragma once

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
        each(false, [function = std::move(function)](PaddedStr key, auto& scratch, auto& pen,
                                                     auto... values) mutable {
          Emitter<K2, V2> emit(pen);
          function(detail::decode_key<K>(key, scratch), values..., emit);
        }));
  }

  // `function(key, values...)` returns the key's new value.
  template <GivingValue<K, Values<Vs>&...> Function>
  auto reduce(Function function) const {
    using V2 = detail::ResultOf<Function, K, Values<Vs>&...>;
    return Pairs<K, V2>(each(true, [function = std::move(function)](PaddedStr key, auto& scratch,
                                                                    auto& pen,
                                                                    auto... values) mutable {
      detail::write_value<V2>(pen, key, function(detail::decode_key<K>(key, scratch), values...));
    }));
  }

  // Makes the groups the job's result: a row for each key, with its values as a list in the last
  // column. A list may be larger than memory.
  template <typename... Names>
  void write(const Names&... columns) const {
    write_lists(false, columns...);
  }

  // As `write`, but leaves out a value that equals the one before it.
  template <typename... Names>
  void write_without_repeats(const Names&... columns) const {
    write_lists(true, columns...);
  }

  // As `write`, but leaves out each value that equals `placeholder`, so a list can be empty.
  template <typename Value, typename... Names>
  void write_without(const Value& placeholder, const Names&... columns) const {
    auto drop = [unwanted = detail::encoded<Vs...>(placeholder)](const detail::Record& record,
                                                                 auto& /*scratch*/, auto& pen) {
      char* const key_end = detail::put_bytes(pen.reserve(record.bytes().size()), record.key());
      char* out = key_end;
      for (detail::Reader values = detail::reader_of(record.value()); values.in != values.end;) {
        const char* const begin = values.in;
        detail::take_value<Vs...>(values);
        const PaddedStr value(begin, values.in - begin);
        if (value != unwanted) out = detail::put_bytes(out, value);
      }
      pen.commit(key_end, out);
    };
    Groups({inputs_.front().then(detail::factory_of<detail::RecordMapper>(drop), Flow::kKeepsAll)})
        .write(columns...);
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
                                                 auto& pen) mutable {
      try {
        [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
          function(key, scratch, pen, Values<Vs>(readers[kIndex])...);
        }(std::index_sequence_for<Vs...>());
      } catch (...) {
        detail::rethrow_from_key(detail::write_key<K>, key);
      }
    };
    return Flow::reduced(inputs_, looked_up_, detail::factory_of<detail::Reducer>(std::move(call)),
                         keeps_keys);
  }

  template <typename... Names>
  void write_lists(bool drop_repeats, const Names&... columns) const {
    static_assert(sizeof...(Vs) == 1, "reduce several inputs before writing them");
    static_assert(sizeof...(Names) == detail::kColumns<K> + 1,
                  "give a name for each column of the key, and one for the list");
    inputs_.front().write({.columns = {std::string(columns)...},
                           .types = detail::cell_types<K, std::vector<Vs...>>(),
                           .key_columns = detail::kColumns<K>,
                           .drops_repeats = drop_repeats,
                           .rows = [drop_repeats](auto& row) {
                             return std::make_unique<detail::ListRows<K, Vs...>>(row, drop_repeats);
                           }});
  }

  std::vector<Flow> inputs_;
  uint64_t looked_up_;
};

}  // namespace quern
