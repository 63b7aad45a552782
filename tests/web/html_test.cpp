// The text and the links of a page.

#include <gmock/gmock.h>

#include <random>

#include "support/oracle.h"
#include "text/utf8.h"
#include "web/page_content.h"
#include "web/page_encoding.h"
#include "web/web_tables.h"

namespace quern::test {
namespace {

using std::string;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using Strings = std::vector<string>;

string text_of(Str html) {
  ByteLog text;
  append_page_text(html, text);
  return {text.data(), text.size()};
}

Strings words_of(Str html) { return naive_words(text_of(html)); }

Strings hosts_of(Str html, Str url = "") {
  UrlResolver urls;
  const std::vector<Str> hosts = page_link_hosts(html, url, urls);
  return {hosts.begin(), hosts.end()};
}

string decoded(Str bytes, Str given = "") {
  string storage;
  return string(decode_page(bytes, given, storage));
}

TEST(PageText, LeavesOutWhatIsHidden) {
  EXPECT_THAT(
      words_of("<title>a<b</title><script>var x='</p>';</script><STYLE>p{}</STYLE >c"
               "<!-- no --><template><template>no</template>no</template><iframe>no</iframe>"
               "<noembed>no</noembed><noframes>no</noframes><noscript><p>d</noscript>"),
      ElementsAre("a", "b", "c", "d"));
  EXPECT_THAT(words_of("<script><!-- <script> </script> no --></script>yes"), ElementsAre("yes"));
  EXPECT_THAT(
      words_of("<svg><style>no</style><script/><text><![CDATA[a]]></text></svg><![CDATA[no]]>"),
      ElementsAre("a"));
}

TEST(PageText, OnlySomeTagsEndAWord) {
  EXPECT_THAT(words_of("<B>W</B>o<span class=x>r</span><wbr>d<br>a<a>b</a>c<!-- -->d<x-y>e"),
              ElementsAre("word", "a", "b", "cd", "e"));
  EXPECT_THAT(words_of("caf&eacute; hy&shy;phen a&nbsp;b &#x53;&#111;"),
              ElementsAre("café", "hyphen", "a", "b", "so"));
}

TEST(PageLinks, AreAnchorsWithAWebScheme) {
  EXPECT_THAT(
      hosts_of("<A\nclass='>'\nHREF=HTTP://User@A.example.:80/x><a href=' //b.example'>"
               "<a href='ftp://b&uuml;cher.example' href=//no.example><a href=//b.example>"),
      ElementsAre("a.example", "b.example", "xn--bcher-kva.example", "b.example"));
  EXPECT_THAT(hosts_of("<a href=tel:5551234><a href=mailto:a@b.example><a href=/here><a name=x>"
                       "<a href='http://a b/'><link href=//c.example><!-- <a href=//d.example> -->"
                       "<script>'<a href=//e.example>'</script><template><a href=//f.example>"),
              IsEmpty());
}

TEST(PageLinks, ResolveAgainstTheFirstBase) {
  EXPECT_THAT(hosts_of("<a href=x>", "https://own.example/"), ElementsAre("own.example"));
  EXPECT_THAT(
      hosts_of("<a href=x><base target=t><base href=//a.example><base href=//b.example><a href>",
               "https://own.example/"),
      ElementsAre("a.example", "a.example"));
}

TEST(PageEncoding, FollowsTheOrderOfTheStandard) {
  using ::testing::EndsWith;
  const string late_meta = "<p>" + string(5000, ' ') + "<meta charset=koi8-r>";
  EXPECT_THAT(decoded("\xEF\xBB\xBF" + late_meta + "é", "iso-8859-2"), EndsWith(">é"));
  EXPECT_THAT(decoded(late_meta + "\xE8", "iso-8859-2"), EndsWith(">č"));
  EXPECT_THAT(decoded(late_meta + "\xE8"), EndsWith(">Х"));
  EXPECT_EQ(decoded("é"), "é");
  EXPECT_EQ(decoded("\xE8\x80"), "è€");
  EXPECT_EQ(decoded("a\xE8z", "utf-8"), "a\uFFFDz");
  EXPECT_EQ(decoded(Str("\xFF\xFEh\0i\0", 6)), "hi");
  EXPECT_EQ(decoded("\x93\xFA\x96\x7B", "shift_jis"), "日本");
}

TEST(PageEncoding, KnowsWhatIcuOrOlderListsLack) {
  const auto by_label = [](const string& label, Str bytes) {
    return decoded(bytes, encoding_of_content_type("text/html; charset=" + label));
  };
  EXPECT_EQ(by_label("ISO-8859-16", "\xAAtiin\xFE\xE3 \xA4\xFF\x80"), "Știință €ÿ\u0080");
  EXPECT_EQ(by_label("koi8-ru", "\xAE\xBE\xA4"), "ўЎє");
  EXPECT_EQ(by_label("ms932", "\x93\xFA"), "日");
  EXPECT_EQ(by_label("ucs-2", Str("h\0i\0", 4)), "hi");
  EXPECT_EQ(by_label("unicodefffe", Str("\0h\0i", 4)), "hi");
  EXPECT_EQ(by_label("iso-2022-cn", "\x1B$)A\x0EVP\x0F"), "中");
  EXPECT_EQ(by_label("x-user-defined", "a\xE8"), "a\uFFFD");
  EXPECT_EQ(by_label("replacement", "any"), "\uFFFD");
}

TEST(PageEncoding, HasAConverterForEveryLabel) {
  for (const EncodingLabel& row : kEncodingLabels) {
    const string text = decoded("<p>", row.encoding.view());
    EXPECT_TRUE(!text.empty() && is_valid_utf8(text)) << row.label.view();
  }
}

TEST(BrokenPages, GiveValidText) {
  const Strings pieces{"<",         ">",           "</",      "<!--", "-->", "<svg>",   "</svg>",
                       "<title>",   "script",      "<script", "&",    "&#",  "&not",    "\"",
                       "'",         "=",           "\r",      "\xC3", "é",   "<a href", "//",
                       "<![CDATA[", "]]>",         {'\0'},    " ",    "%",   "<math>",  "</math>",
                       "<mi>",      "<base href=", "xn--",    "<p>"};
  std::mt19937 random(1);
  for (int i = 0; i < 20'000; ++i) {
    string page;
    while (random() % 30 != 0) page += pieces[random() % pieces.size()];
    page = decoded(page, "utf-8");
    ASSERT_TRUE(is_valid_utf8(text_of(page))) << page;
    for (const string& host : hosts_of(page)) ASSERT_TRUE(!host.empty() && is_valid_utf8(host));
  }
}

// At this size, a page that took quadratic time would run for hours.
TEST(BrokenPages, TakeLinearTime) {
  const std::vector<std::pair<string, string>> openings_and_units{
      {"", "<"},
      {"", "&"},
      {"&", "a"},
      {"&#", "1"},
      {"", "<!--"},
      {"<!--", "->"},
      {"<a ", "b "},
      {"<a ", "b='"},
      {"<a href=//", "é\u0301"},
      {"<a href=//", "@"},
      {"", "<a href=x b=\">\">"},
      {"", "<base href=//a>"},
      {"<base href=//" + string(1000, 'a') + '>', "<a href>"},
      {"<script>", "<!--<script>"},
      {"<title>", "</titl"},
      {"", "<svg><desc>"},
      {"<svg>", "<![CDATA[]]>"},
      {"", "<template>"},
      {"", "<meta charset=x>"},
      {"<meta http-equiv=content-type content='", "charset "}};
  for (const auto& [opening, unit] : openings_and_units) {
    string page = "first " + opening;
    while (page.size() < 8'000'000) page += unit;
    page = decoded(page.append("'>"));
    UrlResolver urls;
    EXPECT_LE(page_link_hosts(page, "", urls).size(), page.size() / 8);
    EXPECT_TRUE(text_of(page).starts_with("first ")) << opening << unit;
  }
}

}  // namespace
}  // namespace quern::test
