#pragma once

#include <csignal>
#include <string_view>

#include "os/file.h"
#include "storage/byte_source.h"

namespace quern {

// An input file mapped into memory, whole, of which only the latest windows are resident.
//
// If the file shrinks, the missing pages read as zeros instead of killing the process, and
// `check_intact` throws. That takes a signal handler, and only the thread that made the mapping may
// read it, and a thread has one mapping at a time.
class MappedFile : public ByteSource {
 public:
  // Releasing pages interrupts every thread, so it waits until about `most_resident` bytes are.
  explicit MappedFile(InputFile input, size_t most_resident = 0);
  MappedFile(const MappedFile&) = delete;
  ~MappedFile() override;

  uint64_t size() const override { return bytes_.size(); }
  void read_at(uint64_t offset, std::span<char> buffer) override;
  std::string_view view(uint64_t offset, size_t size, std::string& room) override;
  // Makes the range the window. It may release earlier windows, and whatever was read past them.
  void prefetch(uint64_t offset, size_t size) override;
  void check_intact() const override;

 private:
  static void on_bus_error(int signal, siginfo_t* fault, void* context);
  void advise(std::string_view range, int advice) const;

  InputFile input_;
  File file_;
  std::string_view bytes_;
  std::string_view window_;
  size_t most_resident_;
  size_t resident_ = 0;
  size_t first_resident_ = SIZE_MAX;
  volatile sig_atomic_t faulted_ = 0;
};

}  // namespace quern
