#pragma once

#include <quern/detail/rows.h>

#include <functional>
#include <memory>

#include "plan/plan.h"
#include "plan/settings.h"

namespace quern {

// Writes rows as text, for one thread.
class RowFormatter : public detail::RowWriter {
 public:
  // Passes on what it still holds, and returns the number of rows since the last call.
  virtual uint64_t flush() = 0;
};

// `write` gets the text in pieces, which may end anywhere.
std::unique_ptr<RowFormatter> make_row_formatter(Format format, const Plan& plan,
                                                 std::function<void(Str)> write);

// What surrounds the rows. Each row starts with `separator`, which the first must lose.
struct Framing {
  Str opening;
  Str separator;
  Str closing;
};

Framing framing_of(Format format);

}  // namespace quern
