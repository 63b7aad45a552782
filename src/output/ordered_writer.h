#pragma once

#include <quern/types.h>

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <vector>

#include "runtime/buffer.h"

namespace quern {

// Lets threads format partitions side by side, and writes them in order. Text that is early is
// held, up to a limit, after which its thread waits. Thread-safe; a partition has one thread.
class OrderedWriter {
 public:
  using Write = std::function<void(size_t partition, Str text)>;

  OrderedWriter(Write write, size_t most_held) : write_(std::move(write)), most_held_(most_held) {}

  void write(size_t partition, Str text);
  void finish(size_t partition);

  // The partition has failed, so no later one will get its turn: their text is dropped.
  void abandon_after(size_t partition);

 private:
  struct Held {
    std::vector<ByteLog> pieces;
    bool finished = false;
  };

  // Requires the turn, which is what makes it safe to unlock meanwhile.
  void write_held(std::unique_lock<std::mutex>& lock);

  Write write_;
  size_t most_held_;
  std::mutex mutex_;
  std::condition_variable changed_;
  size_t turn_ = 0;
  size_t last_wanted_ = SIZE_MAX;
  std::map<size_t, Held> held_;
  size_t held_bytes_ = 0;
};

}  // namespace quern
