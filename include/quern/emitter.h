#pragma once

#include <quern/detail/codec.h>

namespace quern {

// Takes the pairs that a map or reduce function produces. It copies them, so what they refer to
// need not outlive the call.
template <typename K, typename V>
class Emitter {
  template <typename T>
  using Argument = std::conditional_t<detail::String<T>, Str, const T&>;
  using Form = detail::Form;

 public:
  explicit Emitter(detail::Pen& pen) : pen_(pen) {}

  [[gnu::always_inline]] void operator()(Argument<K> key, Argument<V> value) {
    using Codec = detail::Codec<K>;
    char* const out = pen_.reserve(Codec::bound(key) + detail::Codec<V>::bound(value));
    finish(Codec::template put<Form::last_key>(out, key), value);
  }

  [[gnu::always_inline]] void operator()(PaddedStr key, Argument<V> value)
    requires detail::String<K>
  {
    finish(detail::put_bytes(pen_.reserve(key.size() + detail::Codec<V>::bound(value)), key),
           value);
  }

  template <typename Key = K>
  void operator()(const Key& key)
    requires std::same_as<V, Unit>
  {
    (*this)(key, Unit{});
  }

 private:
  [[gnu::always_inline]] void finish(char* key_end, Argument<V> value) {
    pen_.commit(key_end, detail::Codec<V>::template put<Form::value>(key_end, value));
  }

  detail::Pen& pen_;
};

}  // namespace quern
