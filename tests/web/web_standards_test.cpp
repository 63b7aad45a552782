// The conformance cases of html5lib and of the URL standard.

#include <quern/html.h>
#include <simdjson.h>
#include <unicode/unistr.h>

#include "base/ascii.h"
#include "support/public_data.h"
#include "web/page_encoding.h"

namespace quern::test {
namespace {

using std::string;
using Json = simdjson::dom::element;
using JsonList = simdjson::dom::array;
using State = HtmlTokenizer::State;

class WebStandards : public PublicData {
 protected:
  // Valid until the next call.
  Json parse(const string& text) { return parser_.parse(text); }

 private:
  simdjson::dom::parser parser_;
};

string text_at(Json object, Str key) {
  Str text;
  return object[key].get(text) == simdjson::SUCCESS ? string(text) : "";
}

// Undoes \uHHHH. A lone surrogate, which UTF-8 cannot hold, becomes U+FFFD.
string unescaped(Str text) {
  string result;
  icu::UnicodeString::fromUTF8(text).unescape().toUTF8String(result);
  return result;
}

// Tokens are compared as text, with each tag between two marks that no case holds.
string tag_text(Str name, const std::map<string, string>& attributes = {}, bool closes = false) {
  string text = "⟦" + string(name);
  for (const auto& [key, value] : attributes) text.append("┆").append(key).append("┆" + value);
  return text + (closes ? "┆/⟧" : "⟧");
}

string expected_tokens(JsonList tokens) {
  string text;
  for (const JsonList token : tokens) {
    const Str kind = token.at(0);
    if (kind == "Character") text += Str(token.at(1));
    if (kind == "EndTag") text += tag_text("/" + string(Str(token.at(1))));
    if (kind != "StartTag") continue;
    std::map<string, string> attributes;
    for (const auto [key, value] : simdjson::dom::object(token.at(2))) {
      attributes.emplace(key, Str(value));
    }
    text += tag_text(token.at(1), attributes, token.size() > 3);
  }
  return text;
}

string actual_tokens(HtmlTokenizer&& html) {
  string text;
  while (html.next()) {
    if (html.token() == HtmlTokenizer::Token::text) {
      text += html.text();
    } else if (html.token() == HtmlTokenizer::Token::end_tag) {
      text += tag_text("/" + string(html.name()));
    } else {
      text += tag_text(html.name(), html.attributes(), html.is_self_closing());
    }
  }
  return text;
}

std::vector<State> initial_states(Json test) {
  static const std::map<Str, State> by_name{
      {"Data state", State::data},          {"PLAINTEXT state", State::plaintext},
      {"RCDATA state", State::rcdata},      {"RAWTEXT state", State::rawtext},
      {"Script data state", State::script}, {"CDATA section state", State::cdata}};
  JsonList names;
  if (test["initialStates"].get(names) != simdjson::SUCCESS) return {State::data};
  std::vector<State> states;
  for (const Str name : names) states.push_back(by_name.at(name));
  return states;
}

// Left out: the 4 cases of xmlViolation.test, which are for a parser that coerces HTML into XML.
TEST_F(WebStandards, Tokenizer) {
  size_t cases = 0;
  size_t runs = 0;
  for (const string& name : names_in("data/html5lib-tests/tokenizer")) {
    if (!name.ends_with(".test") || name == "xmlViolation.test") continue;
    const JsonList tests = parse(read_file("data/html5lib-tests/tokenizer/" + name))["tests"];
    for (const Json test : tests) {
      string input = text_at(test, "input");
      string expected = expected_tokens(test["output"]);
      if (test["doubleEscaped"].error() == simdjson::SUCCESS) {
        input = unescaped(input);
        expected = unescaped(expected);
      }
      ++cases;
      for (const State state : initial_states(test)) {
        ++runs;
        EXPECT_EQ(actual_tokens({input, state, text_at(test, "lastStartTag")}), expected)
            << name << ": " << text_at(test, "description");
      }
    }
  }
  EXPECT_EQ(cases, 6806);
  EXPECT_EQ(runs, 7032);
}

TEST_F(WebStandards, Encodings) {
  size_t cases = 0;
  for (const string& name : names_in("data/html5lib-tests/encoding")) {
    const string file = read_file("data/html5lib-tests/encoding/" + name);
    for (size_t at = 0; (at = file.find("#data\n", at)) != string::npos; ++cases) {
      at += Str("#data\n").size();
      const size_t end = file.find("\n#encoding\n", at);
      Str rest = Str(file).substr(end + Str("\n#encoding\n").size());
      const string expected = ascii::lowered(ascii::take_until(rest, '\n'));

      // The line in front of the page reads differently in each encoding, and is not UTF-8.
      string page = file.substr(at, end - at);
      page.insert(page.starts_with("\xEF\xBB\xBF") ? 3 : 0, "\xA4\xB1\xE8\xFD\n");
      string found;
      string told;
      EXPECT_EQ(decode_page(page, "", found), decode_page(page, expected, told))
          << name << ": " << expected << '\n'
          << page.substr(0, 300);
    }
  }
  EXPECT_EQ(cases, 82);
}

bool is_web_scheme(Str url) {
  return url.starts_with("http:") || url.starts_with("https:") || url.starts_with("ftp:");
}

std::optional<string> link_host(string host) {
  if (host.ends_with('.')) host.pop_back();
  return host.empty() ? std::nullopt : std::optional(host);
}

// A URL that is rejected, or has another scheme, must give no host.
TEST_F(WebStandards, Urls) {
  // The standard reads a lone surrogate as U+FFFD, and JSON parsers refuse one.
  const string file = output_of(
      R"(perl -pe 's/(\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f]../$1 || "\\ufffd"/gie' data/url-tests/urltestdata.json)");
  size_t cases = 0;
  size_t with_host = 0;
  for (const Json test : JsonList(parse(file))) {
    if (!test.is_object()) continue;
    const auto expected =
        link_host(is_web_scheme(text_at(test, "protocol")) ? text_at(test, "hostname") : "");
    ++cases;
    with_host += expected ? 1 : 0;
    EXPECT_EQ(host_of_url(text_at(test, "input"), text_at(test, "base")), expected)
        << simdjson::minify(test);
  }
  EXPECT_EQ(cases, 891);
  EXPECT_EQ(with_host, 253);
}

TEST_F(WebStandards, InternationalHosts) {
  size_t cases = 0;
  for (const Json test : JsonList(parse(read_file("data/url-tests/toascii.json")))) {
    if (!test.is_object()) continue;
    ++cases;
    EXPECT_EQ(host_of_url("https://" + text_at(test, "input") + "/x"),
              link_host(text_at(test, "output")))
        << simdjson::minify(test);
  }
  EXPECT_EQ(cases, 87);
}

}  // namespace
}  // namespace quern::test
