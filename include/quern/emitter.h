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
  explicit Emitter(detail::BatchWriter& writer) : writer_(writer) {}
  Emitter(const Emitter&) = delete;

  void operator()(Argument<K> key, Argument<V> value) {
    using Codec = detail::Codec<K>;
    char* const begin = writer_.reserve(Codec::bound(key) + detail::Codec<V>::bound(value));
    finish(begin, Codec::template put<Form::last_key>(begin, key), value);
  }

  void operator()(PaddedStr key, Argument<V> value)
    requires detail::String<K>
  {
    char* const begin = writer_.reserve(key.size() + detail::Codec<V>::bound(value));
    finish(begin, detail::put_bytes(begin, key), value);
  }

  template <typename Key = K>
  void operator()(const Key& key)
    requires std::same_as<V, Unit>
  {
    (*this)(key, Unit{});
  }

 private:
  void finish(char* begin, char* key_end, Argument<V> value) {
    writer_.commit(begin, key_end, detail::Codec<V>::template put<Form::value>(key_end, value));
  }

  detail::BatchWriter& writer_;
};

}  // namespace quern
