#include "web/page_files.h"

#include <quern/html.h>

#include "base/ascii.h"
#include "base/fail.h"
#include "codecs/binary_formats.h"
#include "codecs/decompress.h"
#include "codecs/transcode.h"
#include "web/http.h"
#include "web/url_host.h"

namespace quern {
namespace {

constexpr size_t kSniffedSize = 512;

// The file's own name, without a compression suffix or the `.open` of a crawl that is under way.
Str unpacked_name(const std::string& path) {
  Str name = Str(path).substr(path.rfind('/') + 1);
  if (name.ends_with(".open")) name = name.substr(0, name.rfind('.'));
  return is_compressed(name) ? name.substr(0, name.rfind('.')) : name;
}

bool has_suffix(Str name, std::initializer_list<Str> suffixes) {
  return std::ranges::any_of(suffixes, [&](Str suffix) { return ascii::ends_with(name, suffix); });
}

}  // namespace

bool is_web_archive(const std::string& path) {
  // A plain .wat file is more likely WebAssembly.
  return has_suffix(unpacked_name(path), {".warc", ".wet", ".warc.wat", ".arc"}) ||
         has_suffix(path, {".wat.gz"});
}

void refuse_arc(Str head, const InputFile& input) {
  if (!head.starts_with("filedesc://")) return;
  fail(
      "{} is an ARC file, which quern does not read; convert it with "
      "`warcio recompress FILE new.warc.gz`",
      input.label());
}

void refuse_wat(Str warc_header, Str block, const InputFile& input) {
  // The second key starts with a W if the file describes a WARC file, and not an ARC file.
  if (is_media_type(header_field(warc_header, "content-type"), "application/json") &&
      block.contains(R"("Envelope")") && block.contains(R"(ARC-Header-Metadata")")) {
    fail(
        "{} is a WAT file, which describes pages but holds none; give the crawl's WARC or WET "
        "files instead",
        input.label());
  }
}

bool is_page_asset(const std::string& path) {
  Str name = unpacked_name(path);
  name = name.substr(0, name.find('?'));
  return ascii::equals(name, "robots.txt") ||
         has_suffix(name, {".js", ".mjs", ".js.map", ".css", ".css.map", ".json", ".webmanifest",
                           ".xml", ".xsl", ".rss", ".atom", ".svg", ".svgz"});
}

bool starts_with_markup(Str head) {
  return ascii::trimmed(head.substr(0, kSniffedSize)).starts_with('<');
}

// The binary data bytes of the MIME Sniffing standard.
bool looks_binary(Str head) {
  head = head.substr(0, kSniffedSize);
  if (starts_with_markup(head) || find_byte_order_mark(head).size > 0) return false;
  return head.starts_with("%PDF-") || head.starts_with("%!PS-Adobe-") || has_binary_bytes(head);
}

std::string host_of_file(const InputFile& file) {
  Str folders = file.trail.empty() ? file.path : file.trail;
  while (folders.contains('/')) {
    std::string host = host_of_name(ascii::take_until(folders, '/'));
    if (has_top_level_domain(host) && parse_host(host)) return host;
  }
  Str name = unpacked_name(file.path);
  if (has_suffix(name, {".html", ".htm"}) && name.rfind('.') > 0)
    name = name.substr(0, name.rfind('.'));
  return host_of_name(name);
}

}  // namespace quern
