#include "output/ordered_writer.h"

#include <quern/detail/bytes.h>

#include <algorithm>
#include <utility>

namespace quern {

void OrderedWriter::write(size_t partition, Str text) {
  ByteLog copy;
  std::unique_lock lock(mutex_);
  if (partition != turn_) {
    lock.unlock();
    copy.set_end(detail::put_bytes(copy.reserve(text.size()), text));
    lock.lock();
  }
  changed_.wait(lock, [&] {
    return partition == turn_ || partition > last_wanted_ ||
           held_bytes_ + text.size() <= most_held_;
  });
  if (partition > last_wanted_) return;
  if (partition != turn_) {
    held_bytes_ += text.size();
    held_[partition].pieces.push_back(std::move(copy));
    return;
  }
  write_held(lock);
  lock.unlock();
  write_(partition, text);
}

void OrderedWriter::finish(size_t partition) {
  std::unique_lock lock(mutex_);
  held_[partition].finished = true;
  if (partition != turn_) return;
  while (held_[turn_].finished) {
    write_held(lock);
    held_.erase(turn_++);
    changed_.notify_all();
  }
}

void OrderedWriter::write_held(std::unique_lock<std::mutex>& lock) {
  const size_t partition = turn_;
  for (ByteLog& held : std::exchange(held_[partition].pieces, {})) {
    lock.unlock();
    const size_t size = held.size();
    write_(partition, {held.data(), size});
    held.release();
    lock.lock();
    held_bytes_ -= size;
    changed_.notify_all();
  }
}

void OrderedWriter::abandon_after(size_t partition) {
  const std::lock_guard lock(mutex_);
  last_wanted_ = std::min(last_wanted_, partition);
  changed_.notify_all();
}

}  // namespace quern
