#pragma once

#include <memory>

#include "output/output_settings.h"
#include "plan/plan.h"

namespace quern {

// Takes what the ResultEncoders of a job make, on this machine. Each result goes between a `begin`
// and an `end`.
class Destination {
 public:
  virtual ~Destination() = default;

  // Whether what is written may well appear on the terminal, as it does through a pager.
  virtual bool may_reach_terminal() const { return false; }

  virtual void begin(const Output& output) = 0;
  // Parts come in order. Any that are left out are empty.
  virtual void write(size_t part, Str bytes) = 0;
  virtual void end(size_t parts) = 0;

  // Until this returns, a folder or a database is not there.
  virtual void commit() = 0;
};

// Standard output, a folder, a database or a sink. It refuses an output that is in the way, so call
// it before any work is done.
std::unique_ptr<Destination> open_destination(const Plan& plan, const OutputSettings& settings);

}  // namespace quern
