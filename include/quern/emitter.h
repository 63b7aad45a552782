#pragma once

#include <quern/detail/checked.h>
#include <quern/detail/codec.h>

namespace quern {

// Takes the pairs that a map or reduce function produces. It copies them, so what they refer to
// need not outlive the call. A fraction cannot be given for an integer, and an integer that does
// not fit its type ends the job.
template <Key K, Value V>
class Emitter {
  template <typename T>
  using Argument = detail::Argument<T>;
  using Form = detail::Form;

 public:
  explicit Emitter(detail::RecordWriter& writer) : writer_(writer) {}

  [[gnu::always_inline]] void operator()(Argument<K> key, Argument<V> value) {
    write(detail::unwrapped(key), detail::unwrapped(value));
  }

  [[gnu::always_inline]] void operator()(PaddedStr key, Argument<V> value)
    requires detail::String<K>
  {
    const auto& plain = detail::unwrapped(value);
    finish(detail::put_bytes(writer_.reserve(key.size() + detail::Codec<V>::bound(plain)), key),
           plain);
  }

  [[gnu::always_inline]] void operator()(Argument<K> key)
    requires std::same_as<V, Unit>
  {
    write(detail::unwrapped(key), Unit{});
  }

  [[gnu::always_inline]] void operator()(PaddedStr key)
    requires std::same_as<V, Unit> && detail::String<K>
  {
    (*this)(key, Unit{});
  }

 private:
  [[gnu::always_inline]] void write(const auto& key, const auto& value) {
    using Codec = detail::Codec<K>;
    char* const out = writer_.reserve(Codec::bound(key) + detail::Codec<V>::bound(value));
    finish(Codec::template put<Form::last_key>(out, key), value);
  }

  [[gnu::always_inline]] void finish(char* key_end, const auto& value) {
    writer_.commit(key_end, detail::Codec<V>::template put<Form::value>(key_end, value));
  }

  detail::RecordWriter& writer_;
};

// A function that takes `Arguments`, and then an `auto& emit` for pairs of K and V.
template <typename Function, typename K, typename V, typename... Arguments>
concept Emitting = std::invocable<Function&, Arguments..., Emitter<K, V>&>;

// A function of `Arguments` that returns a key type, or a value type.
template <typename Function, typename... Arguments>
concept GivingKey = Key<detail::ResultOf<Function, Arguments...>>;
template <typename Function, typename... Arguments>
concept GivingValue = Value<detail::ResultOf<Function, Arguments...>>;

}  // namespace quern
