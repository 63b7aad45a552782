#include "hadoop/streaming/scripts/feeder.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/units.h"
#include "os/subprocess.h"
#include "runtime/runtime.h"

namespace quern::streaming {

// A refusal costs only speed.
void enlarge_pipe(const File& end) { fcntl(end.descriptor(), F_SETPIPE_SZ, int{256 * kKiB}); }

Feeder::Feeder(PairSource& source, const LineFormat& format) : pipe_(make_pipe("a script")) {
  enlarge_pipe(pipe_.first);
  thread_ = start_thread([this, &source, &format] {
    File pipe = std::move(pipe_.second);  // closed however this ends
    ByteLog room;
    while (!is_abandoned_) {
      const Str lines = source.next_lines(format, room);
      if (lines.empty()) break;
      pipe.write(lines);
      written_ += lines.size();
    }
  });
}

Feeder::~Feeder() {
  if (thread_.valid()) drain(0);
}

uint64_t Feeder::pulse() const {
  int waiting = 0;
  ioctl(pipe_.first.descriptor(), FIONREAD, &waiting);
  return written_ - waiting;
}

uint64_t Feeder::finish(uint64_t enough) {
  const uint64_t unread = drain(enough);
  thread_.get();
  return unread;
}

uint64_t Feeder::drain(uint64_t enough) noexcept {
  fcntl(pipe_.first.descriptor(), F_SETFL, 0);  // the script may have made it non-blocking
  std::array<char, 16 * kKiB> unwanted;
  uint64_t total = 0;
  while (const ssize_t count = read(pipe_.first.descriptor(), unwanted.data(), unwanted.size())) {
    total += std::max<ssize_t>(count, 0);
    if (total > enough) is_abandoned_ = true;
  }
  return total;
}

}  // namespace quern::streaming
