#pragma once

#include <quern/detail/user_errors.h>
#include <quern/types.h>

#include <array>
#include <exception>
#include <iterator>
#include <string>

namespace quern {

namespace detail {

// Where a Text came from.
class TextOrigin {
 public:
  virtual Document document() const = 0;
  virtual Str document_name() const = 0;
  virtual bool ends_document(const char* end) const = 0;
  virtual bool ends_inside_line(const char* end) const = 0;
  virtual std::string locate(const char* where, uint64_t lines_back) = 0;
  virtual void reject(const char* where, Str reason, uint64_t lines_back) = 0;

 protected:
  ~TextOrigin() = default;
};

}  // namespace detail

// Input text that knows its document. A map function gets whole lines of one document, their line
// ends included. The bytes are valid during that call.
class Text : public Str {
 public:
  Text(Str bytes, detail::TextOrigin& origin) : Str(bytes), origin_(&origin) {}

  Document document() const { return origin_->document(); }
  Str document_name() const { return origin_->document_name(); }

  // Whether no more of the document follows. Just one chunk of each does, and it may be empty.
  bool ends_document() const { return origin_->ends_document(data() + size()); }

  // Whether its last line goes on in the next chunk; see TextInput::cut_long_lines.
  bool ends_inside_line() const { return origin_->ends_inside_line(data() + size()); }

  // `part` lies within this text.
  Text narrowed_to(Str part) const { return {part, *origin_}; }

  // Reports the line in which this text starts, or one so many lines before, as a bad record.
  // `reason` gives the cause and the remedy; file and line are added. Throws, unless the job runs
  // with `--bad-records skip`.
  void reject(Str reason, uint64_t lines_back = 0) const {
    origin_->reject(data(), reason, lines_back);
  }

  // "file:line" for that line, to begin the message of an Error that cannot be skipped.
  std::string location(uint64_t lines_back = 0) const {
    return origin_->locate(data(), lines_back);
  }

 private:
  detail::TextOrigin* origin_;
};

// LF, CRLF and a lone CR each count once.
uint64_t count_line_ends(Str text);

// As count_line_ends, plus a last line that has no end.
uint64_t count_lines(Text text);

// The lines of a text, without their ends. A range that can be walked once.
class Lines {
 public:
  class Iterator {
   public:
    using value_type = Text;
    using difference_type = std::ptrdiff_t;

    explicit Iterator(Lines& lines) : lines_(&lines) {}
    Text operator*() const { return lines_->text_.narrowed_to(lines_->line_); }
    Iterator& operator++() {
      lines_->advance();
      return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t /*end*/) const { return lines_->done_; }

   private:
    Lines* lines_;
  };

  Lines(Text text, bool ends_at_cr) : text_(text), ends_at_cr_(ends_at_cr) {}
  ~Lines() {
    if (!done_ && std::uncaught_exceptions() > 0) detail::interrupted_line = line_.data();
  }

  Iterator begin() { return ++Iterator(*this); }
  static std::default_sentinel_t end() { return {}; }

 private:
  static constexpr size_t kBlock = 4096;

  void advance() {
    done_ = start_ >= text_.size();
    if (done_) return;
    const size_t stop = next_ < found_ ? block_ + ends_[next_++] : scan_for_end();
    line_ = Str(text_.data() + start_, stop - start_);
    start_ = stop + 1;
    if (start_ < text_.size() && text_[stop] == '\r' && text_[start_] == '\n') {
      ++start_;
      ++next_;
    }
  }
  size_t scan_for_end();

  Text text_;
  bool ends_at_cr_;
  bool done_ = false;
  Str line_;
  size_t start_ = 0;  // of the next line
  size_t block_ = 0;  // what `ends_` counts from
  size_t next_ = 0;
  size_t found_ = 0;
  std::array<uint32_t, kBlock + 16> ends_;
};

// Lines end at LF, CRLF or a lone CR.
inline Lines lines(Text text) { return {text, true}; }

// Lines end at LF alone, and keep any CR.
inline Lines raw_lines(Text text) { return {text, false}; }

}  // namespace quern
