#pragma once

#include <quern/types.h>

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace quern {

// Reads JSON lines that are shaped like earlier ones, which is several times as fast as parsing.
//
// Lines mostly differ in their values alone. What stands between two values, such as `","id":`, is
// learned from lines that the parser has accepted, as a step from one place in the nesting to
// another. A line that is made of known steps and sound values is then valid too, even if it leaves
// out a field or has a longer array.
class JsonShapes {
 public:
  // So many bytes after the end of a line must be readable.
  static constexpr size_t kPadding = 64;

  // Given a string from after its first quote to before its last. Nothing if it cannot be read.
  using Unescape = std::function_ref<std::optional<Str>(Str)>;

  explicit JsonShapes(const std::vector<std::string>& fields);
  JsonShapes(const JsonShapes&) = delete;

  // `line` is a valid object, with its line end.
  void learn(Str line);

  // Returns the start of the next line, or null if this one is left to the parser. An LF must
  // follow somewhere. Sets `row` as RowScanner::next describes, but for the fields that are absent.
  const char* read(const char* line, Str* row, Unescape unescape) const;

 private:
  enum class Next : uint8_t { string, literal, line };

  struct Step {
    Str text;  // from the end of a value to the start of the next, with their quotes; padded
    Next next;
    uint32_t cell;           // in the row; that of the line itself if the field is not wanted
    Step* const* following;  // the steps from the next value
    Step* other = nullptr;   // another step from the same place
  };

  uint32_t cell_of(const std::vector<Str>& keys) const;
  bool add_step(Step*& first, Step step);

  const std::vector<std::string>& fields_;
  Step* first_ = nullptr;
  std::map<std::string, Step*> places_;  // the first step from each, by the keys that lead there
  std::deque<Step> steps_;
  std::deque<std::string> texts_;
  // Where keys are data, there is no end to the shapes.
  size_t lessons_left_ = 1000;
  ptrdiff_t bytes_left_ = 1 << 18;
};

}  // namespace quern
