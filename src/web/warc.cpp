#include "web/warc.h"

#include <charconv>

#include "web/http.h"

namespace quern {
namespace {

constexpr size_t kVersionSize = Str("WARC/1.0").size();

}  // namespace

bool WarcReader::starts_record(Str bytes) {
  return bytes.starts_with("WARC/1.") || bytes.starts_with("WARC/0.");
}

void WarcReader::skip_line_ends() {
  for (Str ahead; (ahead = input_.peek(1)).starts_with('\r') || ahead.starts_with('\n');) {
    input_.skip(1);
  }
}

// Not only at the start of a line: a crawler that was stopped appends right after the cut.
void WarcReader::skip_to_record() {
  for (Str ahead; !(ahead = input_.peek(kVersionSize)).empty() && !starts_record(ahead);) {
    input_.skip(std::min(ahead.find('W', 1), ahead.size()));
  }
}

std::string WarcReader::cut_off() {
  input_.skip(UINT64_MAX);
  damage_is_told_ = true;
  return input_.damage().empty() ? "the record is cut off; get a complete copy of the file"
                                 : input_.damage();
}

std::optional<WarcReader::Record> WarcReader::next_header() {
  if (is_lost_) skip_to_record();
  skip_line_ends();
  Record record{.offset = input_.offset()};
  Str ahead = input_.peek(kVersionSize);
  if (ahead.empty() && (damage_is_told_ || input_.damage().empty())) return std::nullopt;

  is_lost_ = true;
  if (ahead.size() >= kVersionSize && !starts_record(ahead)) {
    record.fault = "no WARC record starts here; get a sound copy, or correct the suffix";
    return record;
  }
  size_t size = header_size(ahead);
  if (size == Str::npos) size = header_size(ahead = input_.peek(Lookahead::kReach));
  if (size == Str::npos) {
    record.fault = input_.skip(ahead.size()) < Lookahead::kReach
                       ? cut_off()
                       : "the record's header is over 64 KiB long; get a sound copy of the file";
    return record;
  }
  record.header = ahead.substr(0, size);
  input_.skip(size);

  const Str length = header_field(record.header, "content-length");
  const auto [end, error] = std::from_chars(length.begin(), length.end(), block_size_);
  is_lost_ = error != std::errc() || end != length.end();
  if (is_lost_)
    record.fault = "the record has no valid Content-Length; get a sound copy of the file";
  return record;
}

Str WarcReader::peek_block() {
  return input_.peek(std::min<uint64_t>(block_size_, Lookahead::kReach)).substr(0, block_size_);
}

void WarcReader::read_block(Record& record, ByteLog* log) {
  const uint64_t size =
      log != nullptr ? input_.append_to(*log, block_size_) : input_.skip(block_size_);
  if (size < block_size_) {
    record.fault = cut_off();
    return;
  }
  // The standard wants two line ends here. Some writers give fewer, which loses nothing.
  if (input_.peek(4).starts_with("\r\n\r\n")) return;
  skip_line_ends();
  const Str after = input_.peek(kVersionSize);
  is_lost_ = after.size() >= kVersionSize && !starts_record(after);
  if (is_lost_) {
    record.fault =
        "the record does not end where its Content-Length says; get a sound copy of the file";
  }
}

}  // namespace quern
