#include "report/page_text.h"

#include <re2/re2.h>

#include <format>

#include "base/shell_quoted.h"
#include "text/utf8.h"

namespace quern {
namespace {

constexpr Str kSecretName =
    R"((?i:secret|passw(?:or)?d|token|credential|(?:access|account|api|private)[._-]?key)[\w.-]*)";

}  // namespace

std::string escaped(Str text) {
  std::string html;
  for (size_t bad = find_invalid_utf8(text), i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<uint8_t>(text[i]);
    if (i == bad || byte < ' ' || byte == 0x7F) {
      html += std::format("\\x{:02X}", byte);
      if (i == bad) bad += 1 + std::min(find_invalid_utf8(text.substr(i + 1)), text.size());
    } else if (Str("<>&\"'").contains(text[i])) {
      html += std::format("&#{};", byte);
    } else {
      html += text[i];
    }
  }
  return html;
}

std::string shortened(Str text, size_t characters) {
  size_t kept = 0;
  for (size_t i = 0, seen = 0; i < text.size(); ++i) {
    if ((text[i] & 0xC0) == 0x80 && i < 4 * seen) continue;
    if (++seen > characters) return std::string(text.substr(0, kept)) + "…";
    kept = i;
  }
  return std::string(text);
}

std::string without_secrets(Str word) {
  static const RE2 assignment(std::format("({}=)(?s:.+)", kSecretName), RE2::Latin1);
  static const RE2 login("(://[^/:@]*:)[^/@]+@", RE2::Latin1);
  std::string text(word);
  RE2::Replace(&text, assignment, R"(\1...)");
  RE2::GlobalReplace(&text, login, R"(\1...@)");
  return text;
}

std::string command_text(const std::string& program, const std::vector<std::string>& arguments) {
  const RE2 secret_option(std::format(R"(-[\w.-]*{})", kSecretName));
  std::string text = program;
  bool is_secret = false;
  for (const std::string& word : arguments) {
    text += ' ' + (is_secret ? "..." : shell_quoted(without_secrets(word)));
    is_secret = RE2::FullMatch(word, secret_option);
  }
  return text;
}

}  // namespace quern
