// Each vector kernel, for each instruction set that this processor has, against its plain twin.

#include "text/kernels.h"

#include <gtest/gtest.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <functional>
#include <random>

#include "support/kernel_twins.h"

namespace quern {
namespace {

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
         Alphabets{"a ", "\r\n", "ab\n", "Zz@[`{\t\r ", "\",a\n", "1::aaaa\r", "<&/>=\fa",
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

TEST_P(Kernel, SkipsOnlyAscii) {
  for (size_t ascii = 0; ascii < 1000; ++ascii) {
    for (const char stop : {'\x80', '\0'}) {
      const size_t skipped =
          GetParam().skip_ascii(std::string(ascii, 'a') + stop + std::string(300, 'a'));
      ASSERT_LE(skipped, ascii);
      ASSERT_GT(skipped + 256, ascii);
    }
  }
}

TEST_P(Kernel, EqualsItsPlainTwins) {
  for_each_text([](std::string_view text) { test::expect_plain_results(GetParam(), text); });
}

TEST_P(Kernel, CountsMoreLettersThanALaneHolds) {
  test::expect_plain_results(GetParam(), std::string(40'000, 'Z'));
}

TEST_P(Kernel, ListsQuotedFieldsAcrossBlocks) {
  std::string quoted;
  for (size_t size = 0; size < 150; ++size)
    test::expect_plain_results(GetParam(), quoted += '"' + std::string(size % 70, ',') + "\",a\n");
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
