#pragma once

#include <quern/counter.h>
#include <quern/detail/record.h>
#include <quern/page.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// The untyped form of a user's functions. Each worker makes its own operators from the factories.

namespace quern {

struct Workspace;

// What a job accepts as input.
enum class Content : uint8_t {
  text,       // decoded to UTF-8; a line that is not valid is a bad record
  any_bytes,  // decoded like text, but never checked
  raw_lines,  // a byte-order mark is data, and lines end at LF alone
};

namespace detail {

class Operator {
 public:
  virtual ~Operator() = default;

  // Passes on whatever it still holds.
  virtual void flush() = 0;
};

class TextOperator : public Operator {
 public:
  // `carried` is the encoded state of the source's carry, if it has one.
  virtual void run(Text text, Str carried) = 0;
};

class PageOperator : public Operator {
 public:
  virtual void run(const Page& page) = 0;
};

class SplitOperator : public Operator {
 public:
  virtual void run(size_t split) = 0;
};

class GroupOperator : public Operator {
 public:
  // Reads one partition of each input, in key order.
  virtual void run(std::span<const std::unique_ptr<Cursor>> inputs) = 0;
};

class RecordOperator : public Operator, public BatchSink {};

template <typename Kind, typename Target = BatchSink>
using Factory = std::function<std::unique_ptr<Kind>(Target&)>;

// See TextInput::carry. States and summaries are encoded values. Thread-safe.
struct Carry {
  std::string start;
  std::function<std::string(Text)> summarize;
  std::function<std::string(Str before, Str summary)> fold;
};

struct PageCounters {
  Counter read;
  Counter skipped;
};

struct TextSource {
  uint32_t first_document = 0;
  uint32_t end_document = 0;
  Content content = Content::text;
  std::function<size_t(Str)> find_break;  // see TextInput::cut_long_lines
  std::optional<Carry> carry;
  uint64_t least_chunk = 0;           // smaller chunks are slow to summarise
  std::optional<PageCounters> pages;  // set if the documents hold pages, and not lines
};

// A source of the user's own; see <quern/source.h>.
struct OwnSource {
  size_t splits = 0;
  uint64_t split_bytes = 0;
  Factory<SplitOperator> read;
};

using StageId = size_t;

// Leaves out or reorders the values of one of a feed's grouped inputs.
struct ValueFilter {
  size_t input = 0;
  bool drops_repeats = false;  // and nothing else, so the shuffle may begin with that
  std::function<std::unique_ptr<Cursor>(std::unique_ptr<Cursor>, Workspace&)> apply;
};

// A source of records, and the functions they pass through on the way to a shuffle or the result.
struct Feed {
  // Either text and the function that maps it,
  std::optional<TextSource> text;
  Factory<TextOperator> map;
  Factory<PageOperator> map_page;
  // or a source of the user's own,
  std::optional<OwnSource> source;
  // or earlier stages. Without `reduce` there is one, and its records are passed on as they are.
  std::vector<StageId> inputs;
  Factory<GroupOperator> reduce;
  // A bit for each input of which only the keys that the first input has are read.
  uint64_t looked_up = 0;
  // Only this many of the input's first records are read, or of its keys if it is grouped. 0 is
  // all.
  uint64_t limit = 0;

  std::vector<ValueFilter> value_filters;

  std::vector<Factory<RecordOperator>> steps;
  std::vector<StageId> broadcasts;  // that the steps look keys up in

  bool looks_up(size_t input) const { return (looked_up >> input & 1) != 0; }
};

}  // namespace detail
}  // namespace quern
