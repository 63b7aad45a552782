#pragma once

#include <quern/detail/feed.h>
#include <quern/emitter.h>
#include <quern/values.h>

// Wraps typed functions as operators. Each operator has its own copy of the function.

namespace quern::detail {

// An operator with a function and a buffer for what that emits.
template <typename Kind, typename Function>
class EmittingOperator : public Kind {
 public:
  EmittingOperator(const Function& user_function, BatchSink& sink)
      : function(user_function), emitted(sink) {}
  void flush() override { emitted.flush(); }

 protected:
  Function function;
  BatchBuffer emitted;
};

template <template <typename> class Concrete, typename Function>
auto factory_of(Function function) {
  return [function = std::move(function)](BatchSink& sink) {
    return std::make_unique<Concrete<Function>>(function, sink);
  };
}

// Calls `function(text, carried, batch)`. A writer that it makes itself can stay in registers.
template <typename Function>
class TextMapper : public EmittingOperator<TextOperator, Function> {
 public:
  using EmittingOperator<TextOperator, Function>::EmittingOperator;
  void run(Text text, Str carried) override { this->function(text, carried, this->emitted); }
};

// Calls `function(page, writer)`.
template <typename Function>
class PageMapper : public EmittingOperator<PageOperator, Function> {
 public:
  using EmittingOperator<PageOperator, Function>::EmittingOperator;
  void run(const Page& page) override {
    RecordWriter writer(this->emitted);
    this->function(page, writer);
  }
};

// Calls `function(split, writer)`.
template <typename Function>
class SplitMapper : public EmittingOperator<SplitOperator, Function> {
 public:
  using EmittingOperator<SplitOperator, Function>::EmittingOperator;
  void run(size_t split) override {
    RecordWriter writer(this->emitted);
    this->function(split, writer);
  }
};

// Calls `function(record, scratch, writer)`.
template <typename Function>
class RecordMapper : public EmittingOperator<RecordOperator, Function> {
 public:
  using EmittingOperator<RecordOperator, Function>::EmittingOperator;
  void push(Batch batch) override {
    RecordWriter writer(this->emitted);
    for (const Record record : batch) this->function(record, scratch_, writer);
  }

 private:
  Scratch scratch_;
};

// Calls `function(key, readers, scratch, writer)`.
template <typename Function>
class Reducer : public EmittingOperator<GroupOperator, Function> {
 public:
  using EmittingOperator<GroupOperator, Function>::EmittingOperator;
  void run(std::span<const std::unique_ptr<Cursor>> inputs) override {
    std::vector<GroupReader> readers;
    readers.reserve(inputs.size());
    for (const auto& input : inputs) readers.emplace_back(*input);
    RecordWriter writer(this->emitted);
    while (begin_next_group(readers, key_)) {
      this->function(key_.view(), readers, scratch_, writer);
      for (GroupReader& reader : readers) reader.end_group();
    }
  }

 private:
  PaddedString key_;
  Scratch scratch_;
};

// Writes a record under a key that is encoded already.
template <typename V>
[[gnu::always_inline]] inline void write_value(RecordWriter& writer, PaddedStr key,
                                               const V& value) {
  Emitter<Str, V>{writer}(key, value);
}

// Copies a record, with `prefix` encoded in front of its key.
template <typename... Prefix>
[[gnu::always_inline]] inline void write_record(RecordWriter& writer, const Record& record,
                                                const Prefix&... prefix) {
  char* key = writer.reserve((record.bytes().size() + ... + Codec<Prefix>::bound(prefix)));
  ((key = Codec<Prefix>::template put<Form::key>(key, prefix)), ...);
  writer.commit(key + record.key_size, put_bytes(key, record.bytes()));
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
