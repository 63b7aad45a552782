#pragma once

#include <quern/detail/folds.h>
#include <quern/detail/typed_combiner.h>

// Pairs::aggregate, from the other steps.

namespace quern::detail {

template <typename A, typename V>
using StateOf = std::remove_cvref_t<decltype(std::declval<const A&>().start(std::declval<V>()))>;

template <typename A, typename V>
using FinishOf = decltype(std::declval<const A&>().finish(std::declval<StateOf<A, V>>()));

// Whether a result that is made of nothing, such as 0 or std::nullopt, is right for no values.
template <typename A, typename V>
inline constexpr bool kIsZeroIfEmpty =
    Optional<FinishOf<A, V>> || requires { requires A::kZeroIfEmpty; };

// Several aggregates as one, whose state and result are tuples.
template <typename V, typename Indices, typename... Aggregates>
struct AllOf;

template <typename V, size_t... kIndex, typename... Aggregates>
struct AllOf<V, std::index_sequence<kIndex...>, Aggregates...> {
  static constexpr bool kCommutative = (kIsCommutative<Aggregates> && ...);
  using State = std::tuple<StateOf<Aggregates, V>...>;

  std::tuple<Aggregates...> each;

  // Calls `visit(state)`. A value becomes a state only as it is combined, since a state is larger.
  [[gnu::always_inline]] void take_state(Reader& reader, auto visit) const {
    if (load<uint16_t>(reader.in) == kStateMark) [[unlikely]] {
      reader.in += sizeof kStateMark;
      return visit(take_value<State>(reader));
    }
    visit(start(take_value<V>(reader)));
  }

  [[gnu::always_inline]] State start(const V& value) const {
    try {
      return State(std::get<kIndex>(each).start(value)...);
    } catch (...) {
      rethrow_from("an aggregate");
    }
  }

  [[gnu::always_inline]] void merge_into(State& state, State later) const {
    ((std::get<kIndex>(state) =
          checked_cast<std::tuple_element_t<kIndex, State>>(std::get<kIndex>(each).merge(
              std::move(std::get<kIndex>(state)), std::move(std::get<kIndex>(later))))),
     ...);
  }

  auto finish(const State& state) const {
    return std::make_tuple(std::get<kIndex>(each).finish(std::get<kIndex>(state))...);
  }

  auto results(auto pairs) const {
    // They are read more than once then, which a pipe does not allow.
    if ((std::derived_from<Aggregates, Holistic> || ...)) pairs = pairs.in_input_order();
    auto all = pairs.fold_with(*this);
    (fill_in<kIndex>(all, pairs), ...);
    return all;
  }

 private:
  template <size_t kSlot>
  void fill_in(auto& all, const auto& pairs) const {
    if constexpr (std::derived_from<Aggregates...[kSlot], Holistic>) {
      all = all.group()
                .with(std::get<kSlot>(each).results(pairs))
                .reduce([](const auto& /*key*/, auto others, auto own) {
                  auto result = *others.begin();
                  for (const auto& found : own) std::get<kSlot>(result) = found;
                  return result;
                });
    }
  }
};

}  // namespace quern::detail

namespace quern {

// See <quern/aggregates.h>.
template <typename A, typename V>
concept AggregateOf =
    Value<detail::StateOf<A, V>> && requires(const A aggregate, detail::StateOf<A, V> state) {
      { aggregate.merge(state, state) } -> std::convertible_to<detail::StateOf<A, V>>;
      { aggregate.finish(state) } -> Value;
    };

}  // namespace quern
