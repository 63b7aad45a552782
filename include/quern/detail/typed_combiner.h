#pragma once

#include <quern/combiners.h>
#include <quern/detail/checked.h>
#include <quern/detail/user_errors.h>

namespace quern::detail {

template <typename Function>
inline constexpr bool kIsCommutative = requires { requires Function::kCommutative; };

// If `Function` has `merge_into` and `take_state`, a V is its state, and the shuffle holds values
// of another type too; the states among them follow a kStateMark.
template <typename V, typename Function>
class TypedCombiner : public Combiner {
  static constexpr bool kIsSum = std::same_as<Function, Sum>;
  static constexpr bool kMarksStates = requires { &Function::merge_into; };
  using State = std::conditional_t<kIsSum, RunningSum<V>, V>;

  // Other states are folded from their encoded values, which outlive the fold and so may be
  // borrowed from.
  static constexpr size_t kLargestSlot = 1024;
  static constexpr bool kFitsSlot =
      std::is_trivially_destructible_v<V> && !kBorrows<V> && sizeof(State) <= kLargestSlot;

 public:
  explicit TypedCombiner(Function function)
      : Combiner(
            {.state_size = kFitsSlot ? sizeof(State) : 0,
             .max_encoded_size = kFitsSlot ? sizeof kStateMark + Codec<State>::bound(State{}) : 0,
             .commutative = kIsCommutative<Function>}),
        function_(std::move(function)) {
    if constexpr (kIsSum) Sum::require_terms<V>();
  }

  void update(Batch batch, char* const* states, const bool* fresh) const override {
    if constexpr (kFitsSlot) {
      for (size_t i = 0; i < batch.size(); ++i) {
        State& state = *reinterpret_cast<State*>(states[i]);
        Reader reader = reader_of(batch[i].value());
        take(reader, [&] [[gnu::always_inline]] (State value) {
          // Zero is where a sum starts anyway, which saves a branch that is hard to predict.
          if (!kIsSum && fresh[i]) {
            state = value;
          } else {
            combine(state, value);
          }
        });
      }
    }
  }

  void encode_states(std::span<Record> records, const char* const* states,
                     char* bytes) const override {
    if constexpr (kFitsSlot) {
      for (Record& record : records) {
        char* const value = bytes + record.key_size;
        const State& state = *reinterpret_cast<const State*>(*states++);
        record.data = std::exchange(bytes, value + traits.max_encoded_size);
        record.value_size = static_cast<uint32_t>(put(value, state) - value);
      }
    }
  }

  void fold(PaddedStr values, std::string& result) const override {
    Reader reader = reader_of(values);
    State total{};
    for (bool is_first = true; reader.in != reader.end; is_first = false) {
      take(reader, [&](State value) {
        is_first ? void(total = std::move(value)) : combine(total, std::move(value));
      });
    }
    result.resize(sizeof kStateMark + Codec<State>::bound(total) + PaddedStr::kPadding);
    result.resize(put(result.data(), total) - result.data());
  }

 private:
  [[gnu::always_inline]] void take(Reader& reader, auto visit) const {
    if constexpr (kMarksStates) {
      function_.take_state(reader, visit);
    } else {
      visit(take_value<State>(reader));
    }
  }

  static char* put(char* out, const State& state) {
    if constexpr (kMarksStates) {
      std::memcpy(out, &kStateMark, sizeof kStateMark);
      out += sizeof kStateMark;
    }
    return Codec<State>::template put<Form::value>(out, state);
  }

  template <typename Later>
  [[gnu::always_inline]] void combine(State& state, Later&& later) const {
    if constexpr (kIsSum) {
      add_to(state, later);
    } else {
      try {
        if constexpr (kMarksStates) {
          function_.merge_into(state, std::forward<Later>(later));
        } else if constexpr (std::same_as<ResultOf<const Function, V, V>, V>) {
          state = V(function_(std::move(state), std::forward<Later>(later)));
        } else {
          static_assert(!kBorrows<V>,
                        "a Str cannot keep a new string: use std::string as the value");
          state = checked_cast<V>(function_(std::move(state), std::forward<Later>(later)));
        }
      } catch (...) {
        rethrow_from("the combiner");
      }
    }
  }

  Function function_;
};

}  // namespace quern::detail

namespace quern {

// A function of two values that returns one. See <quern/combiners.h>.
template <typename Function, typename V>
concept CombinerOf =
    std::convertible_to<std::invoke_result_t<const Function&, V, V>, detail::Argument<V>>;

}  // namespace quern
