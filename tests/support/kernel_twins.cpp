#include "support/kernel_twins.h"

#include <gtest/gtest.h>
#include <quern/html.h>

#include <quern/detail/bytes.h>
#include <quern/detail/short_numbers.h>
#include <algorithm>
#include <charconv>

namespace quern::test {
namespace {

using Offsets = std::vector<uint32_t>;

void check_count_line_ends(const Kernels& set, std::string_view text) {
  size_t expected = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n' || (text[i] == '\r' && text.substr(i, 2) != "\r\n")) ++expected;
  }
  ASSERT_EQ(set.count_line_ends(text), expected);
}

void check_count_byte(const Kernels& set, std::string_view text) {
  for (const char byte : {'\n', '\0'}) {
    ASSERT_EQ(set.count_byte(text, byte), std::ranges::count(text, byte));
  }
}

void check_count_letters(const Kernels& set, std::string_view text) {
  std::array<uint64_t, 26> expected{};
  for (const uint8_t byte : text) {
    if (std::isalpha(byte) != 0) ++expected.at(std::tolower(byte) - 'a');
  }
  std::array<uint64_t, 26> found{};
  set.count_letters(text, found.data());
  ASSERT_EQ(found, expected);
}

void check_find_last_heading_colon(const Kernels& set, std::string_view text) {
  size_t expected = std::string_view::npos;
  for (size_t i = 1; i < text.size(); ++i) {
    const bool goes_on = text.substr(i + 1, 1).find_first_of("/0123456789:") == 0;
    if (text[i] == ':' && text[i - 1] != ':' && !goes_on) expected = i;
  }
  ASSERT_EQ(set.find_last_heading_colon(text), expected) << text;
}

void check_list_either_byte(const Kernels& set, std::string_view text) {
  Offsets expected;
  for (uint32_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n' || text[i] == '\0') expected.push_back(i);
  }
  Offsets found(expected.size() + Kernels::kOffsetSlack);
  found.resize(set.list_either_byte(text, '\n', '\0', found.data()));
  ASSERT_EQ(found, expected);
}

void check_list_words(const Kernels& set, std::string_view text) {
  for (const auto kind :
       {WordBytes::letters, WordBytes::lowered_letters, WordBytes::not_whitespace}) {
    Offsets expected;
    std::string expected_copy;
    bool all_ascii = true;
    for (uint32_t i = 0; i < text.size(); ++i) {
      const auto byte = static_cast<uint8_t>(text[i]);
      const bool in_word = kind == WordBytes::not_whitespace
                               ? std::isspace(byte) == 0
                               : std::isalpha(byte) != 0 || byte >= 0x80;
      if (in_word != (expected.size() % 2 == 1)) expected.push_back(i);
      expected_copy +=
          static_cast<char>(kind == WordBytes::lowered_letters ? std::tolower(byte) : byte);
      all_ascii &= byte < 0x80;
    }
    if (expected.size() % 2 == 1) expected.push_back(static_cast<uint32_t>(text.size()));

    Offsets bounds(expected.size() + Kernels::kOffsetSlack);
    std::string copy(text.size() + 64, '?');
    const WordScan scan = set.list_words(text, kind, copy.data(), bounds.data());
    bounds.resize(scan.bounds);
    ASSERT_EQ(bounds, expected);
    ASSERT_EQ(copy.substr(0, text.size()), expected_copy);
    ASSERT_EQ(scan.all_ascii, all_ascii);
  }
}

void check_find(const Kernels& set, std::string_view text) {
  for (const size_t size : {1, 2, 3, 9, 70}) {
    const std::string needle(text.substr(text.size() - std::min(size, text.size())));
    if (!needle.empty()) {
      ASSERT_EQ(set.find(text, needle), text.find(needle));
    }
    ASSERT_EQ(set.find(text, needle + "a"), text.find(needle + "a"));
    const auto with_case_bit = [](std::string bytes) {
      for (char& byte : bytes) byte |= 0x20;
      return bytes;
    };
    ASSERT_EQ(set.find_in_any_case(text, "A" + needle),
              with_case_bit(std::string(text)).find(with_case_bit("A" + needle)));
  }
}

struct FieldLists {
  Offsets fields;
  Offsets lines;
};

FieldLists list_fields_plainly(std::string_view text, std::string_view separator) {
  FieldLists lists;
  bool inside = false;
  for (uint32_t i = 0; i < text.size(); ++i) {
    const auto ends_with = [&](std::string_view end) {
      return text.substr(0, i + 1).ends_with(end);
    };
    const bool breaks = text[i] == '\n' || text[i] == '\r';
    const bool ends = !inside && (breaks || ends_with(separator));
    const bool after_end = i == 0 || (!lists.fields.empty() && lists.fields.back() == i - 1);
    const bool after_closing = i > 0 && text[i - 1] == '"' && !inside;
    if ((breaks && inside) || (after_closing && !ends) ||
        (text[i] == '"' && !inside && !after_end) || (separator == "::" && ends_with(":::"))) {
      break;
    }
    inside ^= text[i] == '"';
    if (ends) lists.fields.push_back(i);
    if (breaks) lists.lines.push_back(i);
  }
  return lists;
}

void check_list_fields(const Kernels& set, std::string_view text) {
  for (const std::string_view separator : {",", "::"}) {
    std::string copy(text.size() + 64, '\0');
    FieldLists found{Offsets(text.size() + Kernels::kOffsetSlack),
                     Offsets(text.size() + Kernels::kOffsetSlack)};
    const FieldScan scan =
        set.list_fields(text, separator, copy.data(), found.fields.data(), found.lines.data());
    found.fields.resize(scan.fields);
    found.lines.resize(scan.lines);
    const FieldLists expected = list_fields_plainly(text, separator);
    ASSERT_EQ(found.fields, expected.fields) << text;
    ASSERT_EQ(found.lines, expected.lines) << text;
    const std::string_view listed = text.substr(0, found.fields.empty() ? 0 : found.fields.back());
    ASSERT_TRUE(copy.starts_with(listed));
    for (size_t begin = 0; const size_t end : found.fields) {
      Str field = text.substr(begin, end - begin);
      begin = end + 1;
      if (text[end] == ':') field.remove_suffix(1);
      ASSERT_TRUE(scan.is_decorated ||
                  !(field.contains('"') || field.starts_with(' ') || field.ends_with(' ')))
          << text;
    }
  }
}

// The fields are cut out of the text, with most of its bytes turned into digits.
void check_read_short_numbers(const Kernels& set, std::string_view text) {
  std::string digits(text);
  for (char& byte : digits) {
    if (const size_t place = static_cast<uint8_t>(byte) % 17; place < 16)
      byte = "0123456789..-0/:"[place];
  }
  digits.append(sizeof(int64_t), '7');
  std::vector<detail::ShortNumber> numbers;
  std::vector<uint64_t> sizes;
  for (size_t at = 0; at < text.size(); ++at) {
    numbers.push_back({detail::load<int64_t>(&digits[at])});
    sizes.push_back(std::min(at % 11, digits.size() - at));
  }
  set.read_short_numbers(numbers, sizes.data());
  for (size_t at = 0; at < text.size(); ++at) {
    const Str field = Str(digits).substr(at, sizes[at]);
    double expected = 0;
    const auto [end, error] =
        std::from_chars(field.begin(), field.end(), expected, std::chars_format::fixed);
    const bool is_left_out = field.size() > 8 || (field.size() == 8 && field[0] == '.') ||
                             field.find_first_of("nN") != Str::npos ||
                             (expected == 0 && field.starts_with('-'));
    const bool is_short = error == std::errc() && end == field.end() && !is_left_out;
    ASSERT_EQ(numbers[at].is_valid(), is_short) << field;
    if (!is_short) continue;
    ASSERT_EQ(numbers[at].to_double(), expected) << field;
    ASSERT_EQ(numbers[at].to_decimal(), Decimal::parse(field)) << field;
  }
}

void check_classify_markup(const Kernels& set, std::string_view html) {
  const size_t size = html.size();
  std::vector<detail::MarkupBits> blocks((size + 63) / 64);
  set.classify_markup(html, blocks.data());
  for (size_t i = 0; i < blocks.size() * 64; ++i) {
    const auto is_one_of = [&](Str stops) { return i >= size || stops.contains(html[i]); };
    const auto bit = [&](uint64_t bits) { return (bits >> i % 64 & 1) != 0; };
    using namespace std::string_view_literals;
    const detail::MarkupBits& bits = blocks[i / 64];
    ASSERT_EQ(bit(bits.text_stops), is_one_of("<&\r\0"sv));
    ASSERT_EQ(bit(bits.name_stops), is_one_of(" \t\n\f\r/>=\0ABCDEFGHIJKLMNOPQRSTUVWXYZ"sv));
    ASSERT_EQ(bit(bits.quotes), is_one_of("\""));
  }
}

}  // namespace

void expect_plain_results(const Kernels& set, std::string_view text) {
  check_count_line_ends(set, text);
  check_count_byte(set, text);
  check_count_letters(set, text);
  check_find_last_heading_colon(set, text);
  check_list_either_byte(set, text);
  check_list_words(set, text);
  check_find(set, text);
  check_classify_markup(set, text);
  check_list_fields(set, text);
  check_read_short_numbers(set, text);
}

}  // namespace quern::test
