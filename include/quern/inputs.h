#pragma once

#include <quern/page_input.h>

namespace quern {

struct ReadOptions {
  Content content = Content::text;
  bool sort_by_name = false;  // reads each document once, in byte order of the names
};

template <typename State>
class CarriedText;

// Files, read as chunks of whole lines. Where a chunk ends is up to the engine, except that it
// never spans documents. A document's last chunk may be empty.
class TextInput {
 public:
  TextInput(Plan& plan, detail::TextSource source) : plan_(&plan), source_(std::move(source)) {}

  // `function(text, emit)` emits any number of pairs.
  template <Key K, Value V, Emitting<K, V, Text&> Function>
  Pairs<K, V> map(Function function) const {
    return map_carried<K, V>(
        [function = std::move(function)](Text text, Str /*carried*/, auto& emit) mutable {
          function(text, emit);
        });
  }

  // Tells `map` something about the document's text before its chunk, such as the number of lines.
  // `summarize(text)` returns a summary of a chunk. `fold(state, summary)` returns the state after
  // that chunk, and each document starts at `start`. Chunks are summarised in parallel, so keep the
  // work there and the fold small. All threads share both functions.
  template <typename State, typename Summarize, typename Fold>
  CarriedText<State> carry(const State& start, Summarize summarize, Fold fold) const {
    using Summary = detail::ResultOf<const Summarize, Text>;
    static_assert(Value<State> && Value<Summary>, "a state and a summary must be value types");
    static_assert(!detail::kBorrows<State> && !detail::kBorrows<Summary>,
                  "a state outlives its text: use std::string, not Str");
    TextInput carried = *this;
    carried.source_.carry = {
        detail::encoded(start),
        [summarize](Text text) {
          try {
            return detail::encoded<Summary>(summarize(text));
          } catch (...) {
            detail::rethrow_from_text(text);
          }
        },
        [fold](Str state, Str summary) {
          try {
            return detail::encoded(detail::checked_cast<State>(fold(
                detail::decode_unpadded<State>(state), detail::decode_unpadded<Summary>(summary))));
          } catch (...) {
            detail::rethrow_from("the carry's fold");
          }
        }};
    return CarriedText<State>(std::move(carried));
  }

  // Lets a line of any length be read: one of more than 1 MiB may then come in several chunks.
  // `find_break(text)` gives the first offset at which the job can do with a cut, or npos. That may
  // depend on the character there alone. See word_breaks.
  TextInput cut_long_lines(std::function<size_t(Str)> find_break) const {
    TextInput cut = *this;
    cut.source_.find_break = std::move(find_break);
    return cut;
  }

  // Carries the number of the chunk's first line, counting from 1 in each document.
  CarriedText<uint64_t> numbered() const;

  // For a job that reads either text or pages: whether a file is named as a WARC or WET file, and
  // the same files as Job::pages gives them.
  bool has_web_archive() const;
  PageInput as_pages() const;

 private:
  template <typename>
  friend class CarriedText;
  friend class LineInput;
  friend class RowInput;

  template <Key K, Value V, typename Function>
  Pairs<K, V> map_carried(Function function) const {
    auto call = [function = std::move(function)](Text text, Str carried,
                                                 detail::BatchBuffer& batch) mutable {
      detail::RecordWriter writer(batch);
      Emitter<K, V> emit(writer);
      function(text, carried, emit);
    };
    return Pairs<K, V>(detail::Flow(
        *plan_, {.text = source_, .map = detail::factory_of<detail::TextMapper>(call)}, {}));
  }

  Plan* plan_;
  detail::TextSource source_;
};

template <typename State>
class CarriedText {
 public:
  explicit CarriedText(TextInput input) : input_(std::move(input)) {}

  // `function(state, text, emit)` emits any number of pairs.
  template <Key K, Value V, Emitting<K, V, State, Text&> Function>
  Pairs<K, V> map(Function function) const {
    return input_.map_carried<K, V>(
        [function = std::move(function)](Text text, Str carried, auto& emit) mutable {
          function(detail::decode_unpadded<State>(carried), text, emit);
        });
  }

 private:
  TextInput input_;
};

// Files, read line by line.
class LineInput {
 public:
  explicit LineInput(TextInput text) : text_(std::move(text)) {}

  // As for text. Each piece of a line comes with that line's number.
  LineInput cut_long_lines(std::function<size_t(Str)> find_break) const {
    return LineInput(text_.cut_long_lines(std::move(find_break)));
  }

  // `function(number, line, emit)` emits any number of pairs. Lines count from 1 in each document.
  template <Key K, Value V, Emitting<K, V, uint64_t, const Text&> Function>
  Pairs<K, V> map(Function function) const {
    const bool ends_at_cr = text_.source_.content != Content::raw_lines;
    return text_.numbered().map<K, V>([function = std::move(function), ends_at_cr](
                                          uint64_t number, Text text, auto& emit) mutable {
      for (const Text line : Lines(text, ends_at_cr)) function(number++, line, emit);
    });
  }

 private:
  TextInput text_;
};

}  // namespace quern
