#pragma once

#include <quern/page.h>

namespace quern {

// Takes what the readers have checked.
class Mapper {
 public:
  virtual ~Mapper() = default;

  // `carried` is the encoded state of the source's carry, if it has one.
  virtual void map(Text text, Str carried) = 0;
  virtual void map(const Page& page) = 0;
};

}  // namespace quern
