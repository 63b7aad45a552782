#include "plan/bad_records.h"

#include "base/fail.h"

namespace quern {

void BadRecords::report(const InputFile& input, uint64_t line, std::string_view reason) const {
  if (!skip_) {
    fail("{}:{}: {} (--bad-records skip leaves such lines out)", input.label(), line, reason);
  }
  skipped_.add();
  fmt::print(stderr, "{}:{}: skipped: {}\n", input.label(), line, reason);
}

}  // namespace quern
