#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "base/fail.h"

namespace quern {

// An open file. Every failure is an Error that names it; interrupted and short transfers are
// continued. The positioned calls are thread-safe.
class File {
 public:
  static File open(const std::string& path);
  // Fails if the path exists.
  static File create(const std::string& path);
  // A file without a name, readable by its owner alone, that vanishes however the process ends.
  static File temporary(const std::string& folder);
  // A second handle on a descriptor that stays open, such as standard output.
  static File duplicate(int descriptor, std::string name);

  // Takes over a descriptor. `name` is for messages.
  File(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}
  File(File&& other) noexcept;
  File& operator=(File&& other) noexcept;
  ~File();

  int descriptor() const { return descriptor_; }
  const std::string& name() const { return name_; }
  struct stat status() const;

  // Fills `buffer` unless the file ends first, and returns the number of bytes read.
  size_t read(std::span<char> buffer);
  size_t read_at(uint64_t offset, std::span<char> buffer) const;

  // Throws ClosedPipe if the reader has gone.
  void write(std::string_view bytes);
  void write_at(uint64_t offset, std::string_view bytes) const;
  void sync();
  // Unlike the destructor, reports a write that the file system had put off.
  void close();

 private:
  int descriptor_;
  std::string name_;
};

// Whoever read our output has stopped, as `head` does. Not worth a message.
class ClosedPipe : public Interruption {};

}  // namespace quern
