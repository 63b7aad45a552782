#include "plan/bad_records.h"

#include <format>

#include "base/fail.h"
#include "base/progress.h"

namespace quern {

BadRecords::BadRecords(bool skip) : skip_(skip), list_(print_message) {}

void BadRecords::report(std::string_view location, std::string_view reason) const {
  if (!skip_) fail("{}: {} (--bad-records skip leaves such records out)", location, reason);
  skipped_.add();
  list_(std::format("{}: skipped: {}\n", location, reason));
}

}  // namespace quern
