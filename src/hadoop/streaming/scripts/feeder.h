#pragma once

#include <atomic>
#include <future>

#include "hadoop/streaming/keys/pairs.h"
#include "os/file.h"

namespace quern::streaming {

// A thread that writes pairs as lines into a pipe. It keeps the reading end open too, so writing
// never fails, and what a script leaves unread can be counted exactly.
class Feeder {
 public:
  Feeder(PairSource& source, const LineFormat& format);
  Feeder(const Feeder&) = delete;
  ~Feeder();

  const File& reading_end() const { return pipe_.first; }

  // A number that changes whenever the script has read something.
  uint64_t pulse() const;

  // For when the script has ended. Returns how many bytes it left, or any number above `enough`.
  // Throws what the source threw.
  uint64_t finish(uint64_t enough);

 private:
  uint64_t drain(uint64_t enough) noexcept;

  std::pair<File, File> pipe_;
  std::atomic<uint64_t> written_{0};
  std::atomic<bool> is_abandoned_{false};
  std::future<void> thread_;
};

// Fewer and larger transfers than with the usual 64 kB.
void enlarge_pipe(const File& end);

}  // namespace quern::streaming
