#include <gtest/gtest.h>
#include <quern/html.h>
#include <quern/quern.h>

#include <format>

#include "fuzz/reading.h"
#include "fuzz/targets.h"
#include "text/utf8.h"
#include "web/page_content.h"
#include "web/page_encoding.h"

namespace quern::test {
namespace {

std::string tokens_of(Str html) {
  std::string all;
  for (HtmlTokenizer tokenizer(html); tokenizer.next();) {
    if (tokenizer.token() == HtmlTokenizer::Token::text) {
      all += tokenizer.text();
      continue;
    }
    all += std::format("<{}>", tokenizer.name());
    for (const auto& [name, value] : tokenizer.attributes()) {
      EXPECT_EQ(tokenizer.attribute(name), value);
      all += std::format("{}={}", name, value);
    }
  }
  return all;
}

}  // namespace

void fuzz_html(Str bytes) {
  std::string storage;
  const Str html = decode_page(bytes, "", storage);
  ByteLog text;
  append_page_text(html, text);
  EXPECT_TRUE(is_valid_utf8({text.data(), text.size()}));
  UrlResolver urls;
  for (const Str host : page_link_hosts(html, "", urls)) EXPECT_TRUE(is_valid_utf8(host));
  // Where the vector blocks and their window fall must not matter.
  const std::string comment = "<!--" + std::string(4089 - bytes.size() * 7 % 200, 'c') + "-->";
  EXPECT_EQ(tokens_of(comment + std::string(html)), tokens_of(html));
}

// The first line is a URL, and the rest its base.
void fuzz_url(Str bytes) {
  if (!is_valid_utf8(bytes)) return;
  const size_t end = std::min(bytes.find('\n'), bytes.size());
  EXPECT_TRUE(is_valid_utf8(host_of_name(bytes)));
  const auto host = host_of_url(bytes.substr(0, end), bytes.substr(end));
  if (!host) return;
  EXPECT_TRUE(std::ranges::all_of(*host, [](char c) {
    return c > ' ' && c < 0x7F && std::isupper(c) == 0;
  })) << *host;
  EXPECT_EQ(host->find_first_of("/\\?#@%"), Str::npos) << *host;
}

void fuzz_warc(Str bytes) {
  const auto job = [](Job& setup) {
    setup.pages({})
        .map<Str, Unit>([](const Page& page, auto& emit) {
          emit(std::format("{} {}", page.host(), Str(page.text())));
        })
        .write("page");
  };
  const Reading reading =
      read_however_cut(job, bytes.starts_with("\x1F") ? "a.warc.gz" : "a.warc", bytes);
  EXPECT_TRUE(reading.error.empty() || reading.error.contains("all that fits") ||
              reading.error.contains("is an ARC file") || reading.error.contains("is a WAT file"))
      << reading.error;
}

}  // namespace quern::test
