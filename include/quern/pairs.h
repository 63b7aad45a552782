#pragma once

#include <quern/broadcast.h>
#include <quern/detail/aggregation.h>
#include <quern/detail/flow.h>
#include <quern/detail/join.h>
#include <quern/detail/operators.h>
#include <quern/detail/typed_combiner.h>

// The methods here build a plan; nothing runs until the job function has returned. Each worker
// thread calls its own copy of the functions you pass. A function may keep scratch space between
// calls, but what it emits must depend on its arguments and captures alone.

namespace quern {

namespace detail {
bool is_sampled(Str pair, double share, uint64_t seed);
[[noreturn]] void fail_no_distance();

// How far a number has moved. Other values have no such measure.
struct Difference {
  template <typename V>
  double operator()(const V& before, const V& after) const {
    if constexpr (Number<V>) {
      return before == after ? 0 : __builtin_fabs(as_double(after) - as_double(before));
    } else {
      fail_no_distance();
    }
  }
};

struct Execution;
}  // namespace detail

template <typename K, typename... Vs>
class Groups;

// A sequence of key-value pairs. Cheap to copy, and usable more than once.
template <Key K, Value V>
class Pairs {
  using Flow = detail::Flow;

 public:
  explicit Pairs(const Flow& flow)
      : flow_(flow.typed(detail::write_key<K>, std::is_same_v<V, Unit>)) {}

  // `function(key, value, emit)` emits any number of pairs.
  template <Key K2, Value V2, Emitting<K2, V2, K, V> Function>
  Pairs<K2, V2> map(Function function) const {
    return Pairs<K2, V2>(
        each({}, [function = std::move(function)](const detail::Record& record, auto& scratch,
                                                  auto& writer) mutable {
          Emitter<K2, V2> emit(writer);
          function(key_of(record, scratch), value_of(record), emit);
        }));
  }

  // `function(value)` returns the new value; a pointer to a member will do. The order is kept.
  template <GivingValue<V> Function>
  auto map_values(Function function) const {
    using V2 = detail::ResultOf<Function, V>;
    return Pairs<K, V2>(each(
        {.ordered = true, .order_is_unused = true, .one_per_input = true},
        [function = std::move(function)](const detail::Record& record, auto& /*scratch*/,
                                         auto& writer) mutable {
          detail::write_value<V2>(writer, record.key(), std::invoke(function, value_of(record)));
        }));
  }

  // `function(key)` returns the new key. The order is kept, so `write` does not sort by it if the
  // pairs were in order before.
  template <GivingKey<K> Function>
  auto map_keys(Function function) const {
    using K2 = detail::ResultOf<Function, K>;
    return Pairs<K2, V>(each(
        {.ordered = true, .one_per_input = true},
        [function = std::move(function)](const detail::Record& record, auto& scratch,
                                         auto& writer) mutable {
          Emitter<K2, V>{writer}(std::invoke(function, key_of(record, scratch)), value_of(record));
        }));
  }

  // Keeps the pairs for which `function(key, value)` is true. The order is kept.
  template <std::predicate<K, V> Function>
  Pairs filter(Function function) const {
    return Pairs(each({.ordered = true, .order_is_unused = true},
                      [function = std::move(function)](const detail::Record& record, auto& scratch,
                                                       auto& writer) mutable {
                        if (function(key_of(record, scratch), value_of(record)))
                          write_record(writer, record);
                      }));
  }

  // These pairs, then those of `other`.
  Pairs concat(const Pairs& other) const { return Pairs(flow_.concat(other.flow_)); }

  // One pair for each key, in key order. See <quern/combiners.h>. All threads share `function`.
  template <CombinerOf<V> Function>
  Pairs combine(Function function) const {
    return Pairs(
        flow_.combined(std::make_shared<detail::TypedCombiner<V, Function>>(std::move(function))));
  }

  Groups<K, V> group() const { return Groups<K, V>({flow_.grouped()}); }

  // Short for group().reduce(function).
  template <typename... Emitted, typename Function>
  auto reduce(Function function) const {
    return group().template reduce<Emitted...>(std::move(function));
  }

  // One pair for each key, in key order. Its value is a tuple, with the result of each aggregate.
  // See <quern/aggregates.h>.
  template <AggregateOf<V>... Aggregates>
    requires(sizeof...(Aggregates) > 0)
  auto aggregate(Aggregates... aggregates) const {
    using All = detail::AllOf<V, std::index_sequence_for<Aggregates...>, Aggregates...>;
    return All{{std::move(aggregates)...}}.results(*this);
  }

  // As `group`, but a key's values come in the order of `rank`, which is a pointer to a member or a
  // function of the value. Ties come in input order.
  template <GivingKey<const V&> Function = std::identity>
  Groups<K, V> group_sorted_by(Function rank = {}) const {
    using Rank = detail::ResultOf<Function, const V&>;
    const auto rank_values = [rank = std::move(rank)](const detail::Record& record,
                                                      auto& /*scratch*/, auto& writer) mutable {
      try {
        for (detail::Reader values = detail::reader_of(record.value()); values.in != values.end;) {
          const char* const begin = values.in;
          const V value = detail::take_value<V>(values);
          const PaddedStr bytes(begin, values.in - begin);
          const Rank place = std::invoke(rank, value);
          char* const out = writer.reserve(detail::Codec<Rank>::bound(place) + bytes.size());
          char* const key_end =
              detail::Codec<Rank>::template put<detail::Form::last_key>(out, place);
          writer.commit(key_end, detail::put_bytes(key_end, bytes));
        }
      } catch (...) {
        detail::rethrow_from_key(detail::write_key<K>, record.key());
      }
    };
    // Values that rank as themselves tie only if they are alike, so their input order is unused.
    constexpr bool kTiesAreAlike =
        std::same_as<Function, std::identity> && !detail::is_or_holds<V>([]<typename U> {
          return detail::Floating<U> || std::same_as<U, Cells>;
        });
    return Groups<K, V>({flow_.grouped_by_rank(
        detail::factory_of<detail::RecordMapper>(rank_values), kTiesAreAlike)});
  }

  // The first `count` pairs of each key, in the order of group_sorted_by.
  template <GivingKey<const V&> Function = std::identity>
  Pairs top_of_each_key(uint64_t count, Function rank = {}) const {
    return group_sorted_by(std::move(rank))
        .template reduce<K, V>([count](const K& key, Values<V> values, auto& emit) {
          uint64_t left = count;
          for (auto value = values.begin(); value != values.end() && left-- > 0; ++value) {
            emit(key, *value);
          }
        });
  }

  // Each pair once, sorted by key and then by value.
  Pairs distinct() const
    requires Key<V>
  {
    using Both = std::pair<K, V>;
    return map<Both, Unit>([](const K& key, const V& value, auto& emit) { emit({key, value}); })
        .combine(First{})
        .template map<K, V>(
            [](const Both& pair, Unit, auto& emit) { emit(pair.first, pair.second); });
  }

  // Keeps about this share of the pairs. A hash of the pair and the seed decides, so that every run
  // keeps the same ones, and equal pairs stay or go together.
  Pairs sample(double share, uint64_t seed = 0) const {
    detail::require_share(share, "sample");
    return Pairs(each({.ordered = true, .order_is_unused = true},
                      [=](const detail::Record& record, auto& /*scratch*/, auto& writer) {
                        if (detail::is_sampled(record.bytes(), share, seed))
                          write_record(writer, record);
                      }));
  }

  // A pair for each two pairs with the same key, one from here and one from `other`.
  template <typename W>
  Pairs<K, std::pair<V, W>> join(const Pairs<K, W>& other) const {
    return joined<W>(other);
  }

  // As `join`, but a pair that has no match is kept too.
  template <typename W>
  Pairs<K, std::pair<V, std::optional<W>>> left_join(const Pairs<K, W>& other) const {
    return joined<std::optional<W>>(other);
  }

  // The pairs whose key `other` lacks.
  template <typename W>
  Pairs anti_join(const Pairs<K, W>& other) const {
    return group().with(other).template reduce<K, V>(
        [](const K& key, Values<V> values, Values<W> matches, auto& emit) {
          if (!matches.empty()) return;
          for (const V& value : values) emit(key, value);
        });
  }

  // For a join with a side that fits in memory: each task holds these pairs whole, and the other
  // side is not shuffled, and keeps its order.
  Broadcast<K, V> broadcast() const { return Broadcast<K, V>(flow_); }

  template <typename W>
  Pairs<K, std::pair<V, W>> join(const Broadcast<K, W>& other) const {
    return looked_up<W>(other);
  }
  template <typename W>
  Pairs<K, std::pair<V, std::optional<W>>> left_join(const Broadcast<K, W>& other) const {
    return looked_up<std::optional<W>>(other);
  }
  template <typename W>
  Pairs anti_join(const Broadcast<K, W>& other) const {
    const auto keep_unmatched = [slot = other.slot_](const detail::Record& record,
                                                     auto& /*scratch*/, auto& writer) {
      if (slot->find(record.key()).empty()) write_record(writer, record);
    };
    return Pairs(each({.ordered = true, .order_is_unused = true}, keep_unmatched)
                     .using_broadcast(*other.slot_));
  }

  // The result of an aggregate over all pairs, whatever their keys; of several, a tuple.
  template <AggregateOf<V>... Aggregates>
    requires(sizeof...(Aggregates) > 0)
  auto total(Aggregates... aggregates) const {
    const auto all = map<Unit, V>([](const K& /*key*/, const V& value, auto& emit) {
                       emit(Unit{}, value);
                     }).aggregate(std::move(aggregates)...);
    constexpr bool kIsZeroIfEmpty = (detail::kIsZeroIfEmpty<Aggregates, V> && ...);
    // A tuple of one is encoded as its part is.
    using Tuple = std::tuple<detail::FinishOf<Aggregates, V>...>;
    using T = std::conditional_t<sizeof...(Aggregates) == 1, std::tuple_element_t<0, Tuple>, Tuple>;
    return Total<T>(all.flow_, kIsZeroIfEmpty);
  }

  // Each value in a pair with the total. The order is kept.
  template <typename T>
  Pairs<K, std::pair<V, T>> with(const Total<T>& total) const {
    const auto attach = [total, known = std::optional<T>()](
                            const detail::Record& record, auto& /*scratch*/, auto& writer) mutable {
      if (!known) known.emplace(total.get());  // in each thread's own copy
      detail::write_value(writer, record.key(), std::pair<V, T>(value_of(record), *known));
    };
    return Pairs<K, std::pair<V, T>>(each(Flow::kKeepsAll, attach).using_broadcast(*total.slot_));
  }

  // Orders the pairs by what `function(key, value)` returns, which may be any key type. Ties are
  // ordered by key, then as they came.
  template <GivingKey<K, V> Function>
  Pairs sort_by(Function function) const {
    using Rank = detail::ResultOf<Function, K, V>;
    const auto add_rank = [function = std::move(function)](const auto& record, auto& scratch,
                                                           auto& writer) mutable {
      write_record<Rank>(writer, record, function(key_of(record, scratch), value_of(record)));
    };
    const auto drop_rank = [](const detail::Record& record, auto& scratch, auto& writer) {
      if (!scratch.empty()) scratch.clear();
      detail::Reader key{record.data, record.data + record.key_size, &scratch};
      detail::Codec<Rank>::template take<detail::Form::key>(key);
      write_record(writer, {key.in, static_cast<uint32_t>(key.end - key.in), record.value_size});
    };
    const Flow ranked = each({.order_is_unused = true}, add_rank).sorted();
    return Pairs(ranked.then(detail::factory_of<detail::RecordMapper>(drop_rank), Flow::kKeepsAll));
  }

  // Fixes the order as it is, so that `write` does not sort. Later steps read the stored pairs, so
  // this also saves computing them twice.
  Pairs in_input_order() const { return Pairs(flow_.in_input_order()); }

  // The first `count` pairs that `write` would give; all of them for 0.
  Pairs top(uint64_t count) const { return Pairs(flow_.top(count)); }

  // `round(pairs)` returns the pairs for the next round, which gets them in key order. It is called
  // once, to build the plan. Whatever it groups or combines without using `pairs` is computed once.
  // For a tolerance, `distance(before, after)` says how far a key's value has moved. By default
  // that is the difference of two numbers. A value that only one side has is compared with V{}.
  template <std::invocable<Pairs> Function,
            std::invocable<const V&, const V&> Distance = detail::Difference>
  Pairs iterate(const Until& until, Function round, Distance distance = {}) const {
    const auto measure = [distance](const K& /*key*/, Values<V> before, Values<V> after,
                                    auto& emit) mutable {
      auto earlier = before.begin();
      auto later = after.begin();
      for (; earlier != before.end() || later != after.end(); ++earlier, ++later) {
        emit(Unit{}, distance(earlier != before.end() ? *earlier : V{},
                              later != after.end() ? *later : V{}));
      }
    };
    return Pairs(flow_.iterated(
        until,
        [&](const Flow& state) {
          const Pairs next = round(Pairs(state));
          return next.flow_;
        },
        [&](const Flow& before, const Flow& after) {
          if (!detail::Number<V> && std::same_as<Distance, detail::Difference>)
            detail::fail_no_distance();
          return Groups<K, V, V>({before, after}).template reduce<Unit, double>(measure).flow_;
        }));
  }

  // An iteration that only adds pairs, so that a round costs what it adds and not what is known.
  // `round(latest, earlier)` gets the pairs of the last round, at first these, and those of all
  // rounds before it, each as Groups with one combined value to a key; use `look_up` on `earlier`.
  // The result is the pairs of all rounds, combined.
  template <CombinerOf<V> Combine, std::invocable<Groups<K, V>, Groups<K, V>> Function>
  Pairs accumulate(Combine combine, const Until& until, Function round) const {
    static_assert(detail::kIsCommutative<Combine>, "rounds are combined in any order");
    return Pairs(flow_.accumulated(
        std::make_shared<detail::TypedCombiner<V, Combine>>(std::move(combine)), until,
        [&](const Flow& latest, const Flow& earlier) {
          const Pairs next = round(Groups<K, V>({latest}), Groups<K, V>({earlier}));
          return next.flow_;
        }));
  }

  // Makes these pairs the job's result: a row each, sorted by key unless an order has been set.
  // Give a name for each column. A tuple or a struct takes a column for each part, and Unit takes
  // none.
  template <typename... Names>
  void write(const Names&... columns) const {
    write_to({}, columns...);
  }

  // As `write`, for one of several results, which are committed together. Each is a folder of that
  // name in the output folder, or a table in the database.
  template <typename... Names>
  void write_to(Str output, const Names&... columns) const {
    static_assert(
        sizeof...(Names) > 0 && sizeof...(Names) == detail::kColumns<K> + detail::kColumns<V>,
        "give a name for each column of the key and of the value");
    flow_.write(output, detail::table_of({Str(columns)...}, detail::cell_types<K, V>(),
                                         detail::kColumns<K>, [](auto& row) {
                                           return std::make_unique<detail::PairRows<K, V>>(row);
                                         }));
  }

  // For rows whose shape is known only at run time: a column for each cell of the key and of the
  // value. The job fails at a row of another shape. `output` is as for `write_to`.
  void write_cells(std::vector<Field> key, const std::vector<Field>& value = {},
                   Str output = {}) const
    requires std::same_as<K, Cells> && (std::same_as<V, Cells> || std::same_as<V, Unit>)
  {
    flow_.write(output, detail::table_of_cells(std::move(key), value, std::same_as<V, Cells>));
  }

 private:
  template <Key, Value>
  friend class Pairs;
  template <typename, typename, typename...>
  friend struct detail::AllOf;
  friend class detail::Flow;
  friend struct detail::Execution;

  static K key_of(const detail::Record& record, detail::Scratch& scratch) {
    return detail::decode_key<K>(record.key(), scratch);
  }
  static V value_of(const detail::Record& record) {
    return detail::decode_value<V>(record.value());
  }

  template <typename All>
  auto fold_with(const All& all) const {
    using Results = decltype(all.finish(std::declval<typename All::State>()));
    const Pairs states(
        flow_.combined(std::make_shared<detail::TypedCombiner<typename All::State, All>>(all)));
    return Pairs<K, Results>(states.each(
        Flow::kKeepsAll, [all](const detail::Record& record, auto& /*scratch*/, auto& writer) {
          detail::Reader state = detail::reader_of(record.value());
          all.take_state(state, [&](const auto& taken) {
            detail::write_value(writer, record.key(), all.finish(taken));
          });
        }));
  }

  template <typename Match, typename W>
  Pairs<K, std::pair<V, Match>> joined(const Pairs<K, W>& other) const {
    return group().with(other).template reduce<K, std::pair<V, Match>>(
        [product = detail::CrossProduct<V, W>()](const K& key, Values<V> values, Values<W> matches,
                                                 auto& emit) mutable {
          if (!matches.empty()) {
            product.for_each(values, matches, [&](const V& value, const W& match) {
              emit(key, {value, Match(match)});
            });
          } else if constexpr (!std::same_as<Match, W>) {
            for (const V& value : values) emit(key, {value, Match()});
          }
        });
  }

  template <typename Function>
  Flow each(Flow::Facts kept, Function function) const {
    auto call = [function = std::move(function)](const detail::Record& record, auto& scratch,
                                                 auto& writer) mutable {
      try {
        function(record, scratch, writer);
      } catch (...) {
        detail::rethrow_from_key(detail::write_key<K>, record.key());
      }
    };
    return flow_.then(detail::factory_of<detail::RecordMapper>(std::move(call)), kept);
  }

  template <typename Match, typename W>
  Pairs<K, std::pair<V, Match>> looked_up(const Broadcast<K, W>& other) const {
    const auto add_matches = [slot = other.slot_](const detail::Record& record, auto& /*scratch*/,
                                                  auto& writer) {
      const auto emit = [&](Match match) {
        detail::write_value(writer, record.key(),
                            std::pair<V, Match>(value_of(record), std::move(match)));
      };
      detail::Reader matches = detail::reader_of(slot->find(record.key()));
      if (!std::same_as<Match, W> && matches.in == matches.end) emit(Match());
      while (matches.in != matches.end) emit(Match(detail::take_value<W>(matches)));
    };
    return Pairs<K, std::pair<V, Match>>(
        each({.ordered = true}, add_matches).using_broadcast(*other.slot_));
  }

  Flow flow_;
};

}  // namespace quern
