#pragma once

#include <quern/detail/codec.h>

// A combiner is a function `V(V earlier, V later)`. It must be associative. It is applied in input
// order, unless it declares `static constexpr bool kCommutative = true`, which is faster.

namespace quern {

namespace detail {
[[noreturn]] void fail_sum_overflow();
}

// Adds integers or Decimals, or tuples of them part by part. A sum that overflows fails the job.
struct Sum {
  static constexpr bool kCommutative = true;

  template <typename V>
  V operator()(const V& a, const V& b) const {
    if constexpr (detail::Tuple<V>) {
      return [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
        return V{(*this)(std::get<kIndex>(a), std::get<kIndex>(b))...};
      }(std::make_index_sequence<std::tuple_size_v<V>>());
    } else if constexpr (std::is_same_v<V, Decimal>) {
      Decimal::Units sum = 0;
      if (__builtin_add_overflow(a.units(), b.units(), &sum)) detail::fail_sum_overflow();
      return Decimal::from_units(sum);
    } else {
      static_assert(std::is_integral_v<V>,
                    "Sum adds integers. A floating-point sum would depend on how the input is "
                    "split: use Decimal, or add in reduce, which sees input order.");
      V sum;
      if (__builtin_add_overflow(a, b, &sum)) detail::fail_sum_overflow();
      return sum;
    }
  }
};

struct Min {
  static constexpr bool kCommutative = true;

  template <typename V>
  V operator()(const V& a, const V& b) const {
    return b < a ? b : a;
  }
};

struct Max {
  static constexpr bool kCommutative = true;

  template <typename V>
  V operator()(const V& a, const V& b) const {
    return a < b ? b : a;
  }
};

// Keeps the value that came first in the input.
struct First {
  template <typename V>
  V operator()(V earlier, const V& /*later*/) const {
    return earlier;
  }
};

namespace detail {

template <typename Function>
inline constexpr bool kIsCommutative = requires { requires Function::kCommutative; };

template <typename V, typename Function>
class TypedCombiner : public Combiner {
  static_assert(!kBorrows<V>, "a combined value outlives its record: use std::string, not Str");
  static constexpr bool kFitsSlot = std::is_trivially_destructible_v<V>;

 public:
  explicit TypedCombiner(Function function)
      : Combiner({.state_size = kFitsSlot ? sizeof(V) : 0,
                  .max_encoded_size = Codec<V>::bound(V{}),
                  .commutative = kIsCommutative<Function>}),
        function_(std::move(function)) {}

  void update(Batch batch, char* const* states, const bool* fresh) const override {
    if constexpr (kFitsSlot) {
      for (size_t i = 0; i < batch.size(); ++i) {
        V& state = *reinterpret_cast<V*>(states[i]);
        const V value = decode_value<V>(batch[i].value());
        // Zero is where a sum starts anyway, which saves a branch that is hard to predict.
        state = !std::is_same_v<Function, Sum> && fresh[i] ? value : V(function_(state, value));
      }
    }
  }

  void encode_states(std::span<Record> records, const char* const* states,
                     char* bytes) const override {
    if constexpr (kFitsSlot) {
      for (Record& record : records) {
        char* const value = bytes + record.key_size;
        const V& state = *reinterpret_cast<const V*>(*states++);
        record.data = std::exchange(bytes, value + Codec<V>::bound(state));
        record.value_size =
            static_cast<uint32_t>(Codec<V>::template put<Form::value>(value, state) - value);
      }
    }
  }

  void fold(PaddedStr values, std::string& result) const override {
    Reader reader = reader_of(values);
    V total = take_value<V>(reader);
    while (reader.in != reader.end) total = function_(std::move(total), take_value<V>(reader));
    encode_value(total, result);
  }

 private:
  Function function_;
};

}  // namespace detail
}  // namespace quern
