#pragma once

#include <csignal>
#include <string_view>

#include "io/file.h"
#include "io/input_files.h"

namespace quern {

// An input file mapped into memory, whole, of which only the latest windows are resident.
//
// If the file shrinks, the missing pages read as zeros instead of killing the process, and
// `check_intact` throws. For that, only the thread that made the mapping may read it, and a thread
// has one mapping at a time.
class MappedFile {
 public:
  // Releasing pages interrupts every thread, so it waits until about `most_resident` bytes are.
  explicit MappedFile(InputFile input, size_t most_resident = 0);
  MappedFile(const MappedFile&) = delete;
  ~MappedFile();

  const InputFile& input() const { return input_; }
  std::string_view bytes() const { return bytes_; }

  // Makes `window`, a part of bytes(), resident. It may release earlier windows, and whatever was
  // read past them.
  void move_window(std::string_view window);

  // Returns `part`, and moves the window there if it is large.
  std::string_view visit(std::string_view part);

  // Call before trusting what was read.
  void check_intact() const;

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
