#include "plan/bad_records.h"

#include "base/fail.h"

namespace quern {

BadRecords::BadRecords(bool skip)
    : skip_(skip), list_([](std::string_view line) { fmt::print(stderr, "{}", line); }) {}

void BadRecords::report(const InputFile& input, uint64_t line, std::string_view reason) const {
  if (!skip_) {
    fail("{}:{}: {} (--bad-records skip leaves such lines out)", input.label(), line, reason);
  }
  skipped_.add();
  list_(fmt::format("{}:{}: skipped: {}\n", input.label(), line, reason));
}

}  // namespace quern
