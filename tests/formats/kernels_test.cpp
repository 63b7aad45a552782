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
    for (const std::string& alphabet : Alphabets{"a ", "\r\n", "ab\n", "Zz@[`{\t\r ", every_byte}) {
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
