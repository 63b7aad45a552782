#pragma once

#include <quern/types.h>

#include <string>

namespace quern {

// What the readers of one source note, for a fault that shows only once all of it has been read.
// The notes must not depend on how the source was cut up. Thread-safe.
class Survey {
 public:
  virtual ~Survey() = default;

  // These take the notes from one process to another.
  virtual std::string save() const = 0;
  virtual void merge(Str saved) = 0;

  // Throws an Error that names the fault. A source that has not been read has none.
  virtual void check() const = 0;
};

}  // namespace quern
