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
  explicit Emitter(detail::BatchWriter& writer) : writer_(writer), tip_(writer.tip) {}
  Emitter(const Emitter&) = delete;
  ~Emitter() { writer_.tip = tip_; }

  [[gnu::always_inline]] void operator()(Argument<K> key, Argument<V> value) {
    using Codec = detail::Codec<K>;
    writer_.reserve(tip_, Codec::bound(key) + detail::Codec<V>::bound(value));
    finish(Codec::template put<Form::last_key>(tip_.bytes, key), value);
  }

  [[gnu::always_inline]] void operator()(PaddedStr key, Argument<V> value)
    requires detail::String<K>
  {
    writer_.reserve(tip_, key.size() + detail::Codec<V>::bound(value));
    finish(detail::put_bytes(tip_.bytes, key), value);
  }

  template <typename Key = K>
  void operator()(const Key& key)
    requires std::same_as<V, Unit>
  {
    (*this)(key, Unit{});
  }

 private:
  [[gnu::always_inline]] void finish(char* key_end, Argument<V> value) {
    writer_.commit(tip_, key_end, detail::Codec<V>::template put<Form::value>(key_end, value));
  }

  detail::BatchWriter& writer_;
  detail::BatchWriter::Tip tip_;
};

}  // namespace quern
