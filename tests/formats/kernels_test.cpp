// Each vector kernel, for each instruction set that this processor has, against its plain twin.

#include "formats/kernels.h"

#include <gtest/gtest.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <random>

namespace quern {
namespace {

using Offsets = std::vector<uint32_t>;

class Kernel : public ::testing::TestWithParam<Kernels> {
 protected:
  // Texts of every size up to several blocks. Each ends where readable memory does.
  static void for_each_text(const std::function<void(std::string_view)>& check) {
    const size_t page = getpagesize();
    auto* memory = static_cast<char*>(
        mmap(nullptr, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    ASSERT_EQ(mprotect(memory + page, page, PROT_NONE), 0);
    std::string every_byte;
    for (int byte = 0; byte < 256; ++byte) every_byte += static_cast<char>(byte);
    std::mt19937 random(1);
    for (const std::string& alphabet :
         Alphabets{"a ", "\r\n", "ab\n", "Zz@[`{\t\r ", "\",a\n", "1::aaaa\r",
                   "1:2345678901234567890 ", every_byte}) {
      for (size_t size = 0; size < 400; ++size) {
        char* const text = memory + page - size;
        std::generate_n(text, size, [&] { return alphabet[random() % alphabet.size()]; });
        check({text, size});
      }
    }
    munmap(memory, 2 * page);
  }

 private:
  using Alphabets = std::vector<std::string>;
};

TEST_P(Kernel, CountsLineEnds) {
  for_each_text([](std::string_view text) {
    size_t expected = 0;
    for (size_t i = 0; i < text.size(); ++i) {
      if (text[i] == '\n' || (text[i] == '\r' && text.substr(i, 2) != "\r\n")) ++expected;
    }
    ASSERT_EQ(GetParam().count_line_ends(text), expected);
  });
}

TEST_P(Kernel, CountsAByte) {
  for_each_text([](std::string_view text) {
    for (const char byte : {'\n', '\0'}) {
      ASSERT_EQ(GetParam().count_byte(text, byte), std::ranges::count(text, byte));
    }
  });
}

TEST_P(Kernel, SkipsOnlyAscii) {
  for (size_t ascii = 0; ascii < 1000; ++ascii) {
    const size_t skipped =
        GetParam().skip_ascii(std::string(ascii, 'a') + '\x80' + std::string(300, 'a'));
    ASSERT_LE(skipped, ascii);
    ASSERT_GT(skipped + 256, ascii);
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

TEST_P(Kernel, ListsFields) {
  const auto check = [](std::string_view text) {
    for (const std::string_view separator : {",", "::"}) {
      std::string copy(text.size() + 64, '\0');
      FieldLists found{Offsets(text.size() + Kernels::kOffsetSlack),
                       Offsets(text.size() + Kernels::kOffsetSlack)};
      const FieldScan scan = GetParam().list_fields(text, separator, copy.data(),
                                                    found.fields.data(), found.lines.data());
      found.fields.resize(scan.fields);
      found.lines.resize(scan.lines);
      const FieldLists expected = list_fields_plainly(text, separator);
      ASSERT_EQ(found.fields, expected.fields) << text;
      ASSERT_EQ(found.lines, expected.lines) << text;
      const std::string_view listed =
          text.substr(0, found.fields.empty() ? 0 : found.fields.back());
      ASSERT_TRUE(copy.starts_with(listed));
      ASSERT_TRUE(scan.has_space_or_quote || listed.find_first_of(" \"") == std::string_view::npos);
    }
  };
  for_each_text(check);
  std::string quoted;
  for (size_t size = 0; size < 150; ++size)
    check(quoted += '"' + std::string(size % 70, ',') + "\",a\n");
}

TEST_P(Kernel, FindsTheLastLabelColon) {
  for_each_text([](std::string_view text) {
    size_t expected = std::string_view::npos;
    for (size_t i = 1; i < text.size(); ++i) {
      const bool goes_on = text.substr(i + 1, 1).find_first_of("0123456789:") == 0;
      if (text[i] == ':' && text[i - 1] >= '0' && text[i - 1] <= '9' && !goes_on) expected = i;
    }
    ASSERT_EQ(GetParam().find_last_label_colon(text), expected) << text;
  });
}

TEST_P(Kernel, ListsEitherByte) {
  for_each_text([](std::string_view text) {
    Offsets expected;
    for (uint32_t i = 0; i < text.size(); ++i) {
      if (text[i] == '\n' || text[i] == '\0') expected.push_back(i);
    }
    Offsets found(expected.size() + Kernels::kOffsetSlack);
    found.resize(GetParam().list_either_byte(text, '\n', '\0', found.data()));
    ASSERT_EQ(found, expected);
  });
}

TEST_P(Kernel, ListsWords) {
  for_each_text([](std::string_view text) {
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
      const WordScan scan = GetParam().list_words(text, kind, copy.data(), bounds.data());
      bounds.resize(scan.bounds);
      ASSERT_EQ(bounds, expected);
      ASSERT_EQ(copy.substr(0, text.size()), expected_copy);
      ASSERT_EQ(scan.all_ascii, all_ascii);
    }
  });
}

TEST_P(Kernel, Finds) {
  for_each_text([](std::string_view text) {
    for (const size_t size : {1, 2, 3, 9, 70}) {
      const std::string needle(text.substr(text.size() - std::min(size, text.size())));
      if (!needle.empty()) {
        ASSERT_EQ(GetParam().find(text, needle), text.find(needle));
      }
      ASSERT_EQ(GetParam().find(text, needle + "a"), text.find(needle + "a"));
    }
  });
}

INSTANTIATE_TEST_SUITE_P(, Kernel,
                         ::testing::ValuesIn(supported_kernels().begin(),
                                             supported_kernels().end()),
                         [](const auto& instance) { return instance.param.name; });

}  // namespace

// So that a test's name holds no addresses.
void PrintTo(const Kernels& set, std::ostream* out) {  // NOLINT(readability-identifier-naming)
  *out << set.name;
}

}  // namespace quern
