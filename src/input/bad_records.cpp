#include "input/bad_records.h"

#include <format>

#include "base/fail.h"

namespace quern {

void BadRecords::report(std::string_view location, std::string_view reason) const {
  if (!skip_) fail("{}: {} (--bad-records skip leaves such records out)", location, reason);
  skipped_.add();
  if (list_) list_(std::format("{}: skipped: {}\n", location, reason));
}

}  // namespace quern
