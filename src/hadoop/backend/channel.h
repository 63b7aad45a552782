#pragma once

#include <quern/types.h>

#include <string>
#include <vector>

#include "base/fail.h"
#include "os/file.h"

namespace quern {

// The pipe to the Java shim, which answers one request at a time. A message is a count, then that
// many byte strings, each after its size. Counts and sizes are four big-endian bytes.
class Channel {
 public:
  using Message = std::vector<std::string>;

  // The other side has gone.
  class Closed : public Interruption {};

  Channel(File& from_shim, File& to_shim);

  // The first field is the verb. Returns the results, or throws an Error with the shim's message.
  Message ask(const std::vector<Str>& request);

  Message receive();

 private:
  uint32_t receive_size();

  File& in_;
  File& out_;
};

}  // namespace quern
