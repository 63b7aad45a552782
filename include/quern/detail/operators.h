#pragma once

#include <quern/detail/feed.h>
#include <quern/emitter.h>
#include <quern/values.h>

// Wraps typed functions as operators. Each operator has its own copy of the function.

namespace quern::detail {

// An operator with a function and a writer for what that emits.
template <typename Kind, typename Function>
class Emitting : public Kind {
 public:
  Emitting(const Function& user_function, Sink& sink) : function(user_function), writer(sink) {}
  void flush() override { writer.flush(); }

 protected:
  Function function;
  BatchWriter writer;
};

template <template <typename> class Concrete, typename Function>
auto factory_of(Function function) {
  return [function = std::move(function)](Sink& sink) {
    return std::make_unique<Concrete<Function>>(function, sink);
  };
}

// Calls `function(text, carried, writer)`.
template <typename Function>
class TextMapper : public Emitting<TextOperator, Function> {
 public:
  using Emitting<TextOperator, Function>::Emitting;
  void run(Text text, Str carried) override { this->function(text, carried, this->writer); }
};

// Calls `function(record, scratch, writer)`.
template <typename Function>
class RecordMapper : public Emitting<RecordOperator, Function> {
 public:
  using Emitting<RecordOperator, Function>::Emitting;
  void push(Batch batch) override {
    for (const Record& record : batch) this->function(record, scratch_, this->writer);
  }

 private:
  Scratch scratch_;
};

// Calls `function(key, readers, scratch, writer)`.
template <typename Function>
class Reducer : public Emitting<GroupOperator, Function> {
 public:
  using Emitting<GroupOperator, Function>::Emitting;
  void run(std::span<const std::unique_ptr<Cursor>> inputs) override {
    std::vector<GroupReader> readers;
    readers.reserve(inputs.size());
    for (const auto& input : inputs) readers.emplace_back(*input);
    while (begin_next_group(readers, key_)) {
      this->function(key_.view(), readers, scratch_, this->writer);
      for (GroupReader& reader : readers) reader.end_group();
    }
  }

 private:
  PaddedString key_;
  Scratch scratch_;
};

// Writes a record under a key that is encoded already.
template <typename V>
void write_value(BatchWriter& writer, PaddedStr key, const V& value) {
  Emitter<Str, V>{writer}(key, value);
}

// Copies a record, with `prefix` encoded in front of its key.
template <typename... Prefix>
void write_record(BatchWriter& writer, const Record& record, const Prefix&... prefix) {
  BatchWriter::Tip tip = writer.tip;
  writer.reserve(tip, (record.bytes().size() + ... + Codec<Prefix>::bound(prefix)));
  char* key = tip.bytes;
  ((key = Codec<Prefix>::template put<Form::key>(key, prefix)), ...);
  writer.commit(tip, key + record.key_size, put_bytes(key, record.bytes()));
  writer.tip = tip;
}

// For the few values that are stored on their own, without padding.
template <typename V>
V decode_unpadded(Str bytes) {
  return decode_value<V>(PaddedString(bytes).view());
}

template <typename V>
std::string encoded(const V& value) {
  std::string bytes;
  encode_value(value, bytes);
  return bytes;
}

}  // namespace quern::detail
