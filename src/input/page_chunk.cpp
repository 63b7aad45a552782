#include "input/page_chunk.h"

#include <quern/html.h>

#include <format>

#include "web/http.h"
#include "web/page_content.h"
#include "web/page_encoding.h"
#include "web/page_files.h"

namespace quern {
namespace {

using Kind = StoredPage::Kind;

std::string location_of(const StoredPage& page, const PageOrigin& origin) {
  const InputFile& input = origin.input;
  if (page.kind == Kind::file) return input.label();
  return std::format("{}: offset {}{}", input.label(), page.offset,
                     origin.is_compressed ? " after decompression" : "");
}

// WARC 1.0's grammar had angle brackets around it, and wget writes them.
Str target_of(Str warc_header) {
  const Str url = header_field(warc_header, "warc-target-uri");
  return url.starts_with('<') && url.ends_with('>') ? url.substr(1, url.size() - 2) : url;
}

class OpenPage final : public Page, detail::TextOrigin {
 public:
  OpenPage(const PageOrigin& origin, const StoredPage& stored, Str bytes)
      : origin_(origin), stored_(stored), body_(bytes) {
    Str header = stored.warc_header;
    if (stored.kind == Kind::http_response) {
      body_ = final_response(bytes);
      header = body_.substr(0, header_size(body_));
      body_.remove_prefix(header.size());
      limit_ = PageLimit::unpacked_from(body_.size());
      body_ = decode_body(header, body_, limit_.bytes, decoded_body_);
    }
    content_type_ = header_field(header, "content-type");
  }

  // A server may call anything HTML, or give no type.
  bool is_page() const {
    if (stored_.kind == Kind::file || stored_.kind == Kind::text) return true;
    return content_type_.empty() ? starts_with_markup(body_) : !looks_binary(body_);
  }
  std::string fault() const { return body_.size() > limit_.bytes ? limit_.fault() : stored_.fault; }

  Str host() const override {
    if (!host_) host_ = host_of_url(url());
    if (!host_) host_ = host_of_file(origin_.input);
    return *host_;
  }

  Str url() const override { return target_of(stored_.warc_header); }

  Str html() const override { return stored_.kind == Kind::text ? "" : in_utf8(); }

  Text text() const override {
    auto& origin = const_cast<OpenPage&>(*this);  // none of its methods changes it
    if (stored_.kind == Kind::text) return {in_utf8(), origin};
    if (!text_) append_page_text(html(), text_.emplace());
    return {{text_->data(), text_->size()}, origin};
  }

  std::span<const Str> link_hosts() const override {
    if (!link_hosts_) link_hosts_ = page_link_hosts(html(), url(), urls_);
    return *link_hosts_;
  }

 private:
  Str given_encoding() const {
    if (stored_.kind == Kind::text) return "utf-8";
    return origin_.encoding.empty() ? encoding_of_content_type(content_type_) : origin_.encoding;
  }

  Str in_utf8() const {
    if (!in_utf8_) in_utf8_ = decode_page(body_, given_encoding(), converted_);
    return *in_utf8_;
  }

  Document document() const override { return origin_.document; }
  Str document_name() const override { return origin_.input.name; }
  bool ends_document(const char* end) const override { return end == text().end(); }
  bool ends_inside_line(const char* /*end*/) const override { return false; }
  std::string locate(const char* /*where*/, uint64_t /*lines_back*/) override {
    return location_of(stored_, origin_);
  }
  void reject(const char* where, Str reason, uint64_t lines_back) override {
    origin_.bad_records.report(locate(where, lines_back), reason);
  }

  const PageOrigin& origin_;
  const StoredPage& stored_;
  PageLimit limit_;
  std::string decoded_body_;
  Str body_;
  Str content_type_;

  mutable std::string converted_;
  mutable std::optional<Str> in_utf8_;
  mutable std::optional<std::string> host_;
  mutable std::optional<ByteLog> text_;
  mutable UrlResolver urls_;
  mutable std::optional<std::vector<Str>> link_hosts_;
};

}  // namespace

std::string PageLimit::fault() const {
  const std::string limit =
      bytes == kHighest
          ? std::format("{} MiB", kHighest / kMiB)
          : std::format("{} MiB and {} times its compressed size", kLowest / kMiB, kExpansion);
  return std::format("the page is over {}; leave it out, or split it", limit);
}

void PageChunk::map(Mapper& mapper) const {
  size_t start = 0;
  for (const StoredPage& stored : pages_) {
    const Str bytes = bytes_.substr(std::exchange(start, start + stored.size), stored.size);
    const OpenPage page(origin_, stored, bytes);
    if (const std::string fault = page.fault(); !fault.empty()) {
      origin_.bad_records.report(location_of(stored, origin_), fault);
    } else if (page.is_page()) {
      origin_.counters.read.add();
      mapper.map(page);
    } else {
      origin_.counters.skipped.add();
    }
  }
}

}  // namespace quern
