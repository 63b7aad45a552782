#pragma once

#include <quern/groups.h>

// Inputs of your own.

namespace quern {

// A source has a type `Item`, and these const methods:
//   splits()           into how many parts it falls
//   read(split, give)  calls `give(item)` for each item of a part; any thread may read any part
//   split_bytes()      optional: about how much work a part is, in bytes of text
// Input order is that of the splits. On a cluster, each task makes the source anew and reads some.
template <typename S>
concept Source = requires(const S source, size_t split, void (&give)(const typename S::Item&)) {
  { source.splits() } -> std::convertible_to<size_t>;
  source.read(split, give);
};

namespace detail {

// The short forms of `map` for an input whose records are each a T.
template <typename T>
class KeyedInput {
 public:
  // Each record under its `key`, which is a pointer to a member, or a function of the record.
  template <GivingKey<const T&> Function>
  auto key_by(this const auto& self, Function key) {
    return self.template map<ResultOf<Function, const T&>, T>(
        [key = std::move(key)](const T& record, auto& emit) mutable {
          emit(std::invoke(key, record), record);
        });
  }

  // The same, with only `value` of each record, which is given likewise.
  template <GivingKey<const T&> KeyOf, GivingValue<const T&> ValueOf>
  auto key_by(this const auto& self, KeyOf key, ValueOf value) {
    return self.template map<ResultOf<KeyOf, const T&>, ResultOf<ValueOf, const T&>>(
        [key = std::move(key), value = std::move(value)](const T& record, auto& emit) mutable {
          emit(std::invoke(key, record), std::invoke(value, record));
        });
  }

  // For a std::pair: its first member as the key, and its second as the value.
  auto pairs(this const auto& self)
    requires kIsA<T, std::pair>
  {
    return self.template map<typename T::first_type, typename T::second_type>(
        [](const T& pair, auto& emit) { emit(pair.first, pair.second); });
  }
};

// What stands behind Job::items.
template <typename T>
struct ItemList {
  using Item = T;
  static constexpr size_t kItemsInSplit = 1024;

  std::vector<T> items;

  size_t splits() const { return (items.size() + kItemsInSplit - 1) / kItemsInSplit; }
  static uint64_t split_bytes() { return kItemsInSplit * sizeof(T); }
  void read(size_t split, auto&& give) const {
    const size_t end = std::min(items.size(), (split + 1) * kItemsInSplit);
    for (size_t i = split * kItemsInSplit; i < end; ++i) give(items[i]);
  }
};

}  // namespace detail

template <Source S>
class SourceInput : public detail::KeyedInput<typename S::Item> {
  using Item = S::Item;

 public:
  SourceInput(Plan& plan, S source)
      : plan_(&plan), source_(std::make_shared<const S>(std::move(source))) {}

  // `function(item, emit)` emits any number of pairs.
  template <Key K, Value V, Emitting<K, V, const Item&> Function>
  Pairs<K, V> map(Function function) const {
    auto call = [source = source_, function = std::move(function)](
                    size_t split, detail::RecordWriter& writer) mutable {
      Emitter<K, V> emit(writer);
      source->read(split, [&](const Item& item) { function(item, emit); });
    };
    detail::OwnSource own{source_->splits(), kUsualSplitBytes,
                          detail::factory_of<detail::SplitMapper>(call)};
    if constexpr (requires { source_->split_bytes(); }) own.split_bytes = source_->split_bytes();
    return Pairs<K, V>(detail::Flow(*plan_, {.source = std::move(own)}, {}));
  }

 private:
  static constexpr uint64_t kUsualSplitBytes = uint64_t{64} << 20;

  Plan* plan_;
  std::shared_ptr<const S> source_;
};

}  // namespace quern
