#include "input/page_reader.h"

#include <mutex>

#include "base/ascii.h"
#include "codecs/binary_formats.h"
#include "codecs/decompress.h"
#include "runtime/record_limit.h"
#include "web/http.h"
#include "web/page_files.h"
#include "web/warc.h"

namespace quern {
namespace {

using Kind = StoredPage::Kind;

bool may_be_html(Str header) {
  const Str type = header_field(header, "content-type");
  return type.empty() || is_media_type(type, "text/html") ||
         is_media_type(type, "application/xhtml+xml");
}

// Requests and the crawler's notes are not captures, so they are not counted as skipped.
bool is_capture(Str type) {
  return type == "response" || type == "resource" || type == "conversion" || type == "revisit";
}

// Decided from the block's start, so that a video is never held in memory.
std::optional<Kind> kind_of_page(Str type, Str warc_header, Str block) {
  if (type == "response" && block.starts_with("HTTP/")) {
    const Str response = final_response(block);
    if (may_be_html(response.substr(0, header_size(response)))) return Kind::http_response;
  } else if (type == "response" || type == "resource") {
    if (may_be_html(warc_header)) return Kind::html;
  } else if (type == "conversion") {
    if (is_media_type(header_field(warc_header, "content-type"), "text/plain")) return Kind::text;
  }
  return std::nullopt;
}

class PageReader : public PieceReader {
 public:
  PageReader(Decompressed file, const PageOrigin& origin)
      : origin_(origin), input_(std::move(file.bytes)) {
    origin_.is_compressed = file.was_compressed;
    const std::string& path = origin.input.path;
    if (file.was_compressed && !origin.input.is_pipe) {
      limit_ = PageLimit::unpacked_from(origin.input.size);
    }
    is_asset_ = !origin.input.trail.empty() && is_page_asset(path);
    if (!is_asset_) refuse_arc(head(), origin.input);
    if (is_web_archive(path) || (!is_asset_ && WarcReader::starts_record(head()))) {
      archive_.emplace(input_);
    }
  }

  std::optional<Piece> next(Buffer& buffer, size_t size) override {
    const std::lock_guard lock(mutex_);
    if (std::exchange(finished_, true)) return std::nullopt;
    ByteLog bytes(std::move(buffer));
    std::vector<StoredPage> pages;
    bool is_last = true;
    if (archive_) {
      is_last = !read_records(*archive_, size, bytes, pages);
    } else {
      read_file(bytes, pages);
    }
    const Str filled(bytes.data(), bytes.size());
    buffer = bytes.release();
    finished_ = is_last;
    return Piece{pieces_++, is_last, PageChunk(origin_, std::move(pages), filled)};
  }

 private:
  Str head() { return input_.peek(kKiB); }

  void require_room(size_t page_size) const {
    if (page_size > longest_record()) throw RecordTooLong(origin_.input.label(), "page");
  }

  void read_file(ByteLog& bytes, std::vector<StoredPage>& pages) {
    // A mirror holds archives as it does images. One that is named outright was meant to be read.
    if (origin_.input.trail.empty()) refuse_binary_format(head(), origin_.input);
    if (is_asset_ || looks_binary(head())) {
      origin_.counters.skipped.add();
      return;
    }
    if (origin_.input.size > limit_.bytes) {
      pages.push_back({.fault = limit_.fault()});
      return;
    }
    const size_t size = input_.append_to(bytes, std::min(limit_.bytes, longest_record() + 1));
    require_room(size);
    pages.push_back({.size = size, .fault = head().empty() ? input_.damage() : limit_.fault()});
  }

  // False if the file has ended.
  bool read_records(WarcReader& archive, size_t size, ByteLog& bytes,
                    std::vector<StoredPage>& pages) {
    for (size_t held = 0; held < size;) {
      auto record = archive.next_header();
      if (!record) return false;
      const size_t start = bytes.size();
      std::optional<Kind> kind;
      if (record->fault.empty()) {
        const std::string type = ascii::lowered(header_field(record->header, "warc-type"));
        has_captures_ |= is_capture(type);
        if (!has_captures_) refuse_wat(record->header, archive.peek_block(), origin_.input);
        kind = kind_of_page(type, record->header, archive.peek_block());
        const bool fits = archive.block_size() <= limit_.bytes;
        if (kind && fits) require_room(archive.block_size());
        archive.read_block(*record, kind && fits ? &bytes : nullptr);
        if (kind && !fits && record->fault.empty()) record->fault = limit_.fault();
        if (kind && !header_field(record->header, "warc-segment-number").empty()) {
          record->fault = "the page is stored in several records; have the crawler write it whole";
        }
        if (!kind && record->fault.empty() && is_capture(type)) origin_.counters.skipped.add();
      }
      if (!kind && record->fault.empty()) continue;
      held += sizeof(StoredPage) + record->header.size() + bytes.size() - start;
      pages.push_back({kind.value_or(Kind::html), bytes.size() - start, record->offset,
                       std::move(record->header), std::move(record->fault)});
    }
    return true;
  }

  PageOrigin origin_;
  PageLimit limit_;
  bool is_asset_;
  std::mutex mutex_;
  Lookahead input_;
  std::optional<WarcReader> archive_;
  bool has_captures_ = false;
  bool finished_ = false;
  uint64_t pieces_ = 0;
};

}  // namespace

std::unique_ptr<PieceReader> read_pages(std::unique_ptr<ByteStream> stored,
                                        const PageOrigin& origin) {
  return std::make_unique<PageReader>(detect_and_decompress(std::move(stored), origin.input),
                                      origin);
}

}  // namespace quern
