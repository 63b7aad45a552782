#pragma once

#include <atomic>
#include <future>
#include <stop_token>

#include "runtime/page_pool.h"
#include "runtime/record_limit.h"
#include "runtime/window_pool.h"

namespace quern {

// What the threads of one run share, and two runs do not. A buffer or a decompressor is far from
// whoever started the run, so it finds this through its thread. Thread-safe.
struct Runtime {
  // That of this thread's run. Code outside any run, such as a test of `words`, gets an idle one.
  static Runtime& current();

  // Makes a runtime the current one while it lives.
  class Scope {
   public:
    explicit Scope(Runtime& runtime) : earlier_(exchange_current(&runtime)) {}
    Scope(const Scope&) = delete;
    ~Scope() { exchange_current(earlier_); }

   private:
    Runtime* earlier_;
  };
  static Runtime* exchange_current(Runtime* runtime);

  // Set by the command-line shell. Only then may the run install signal handlers.
  bool owns_process = false;
  std::stop_token stop;

  PagePool pages;
  WindowPool windows;
  std::atomic<size_t> longest_record{kHighestRecordLimit};
  std::atomic<unsigned> most_helpers{0};
  std::atomic<unsigned> helpers{0};
};

// Throws Cancelled once the run has been asked to stop.
void throw_if_cancelled();

// Starts a thread of the current run, which must outlive it.
template <typename Work>
auto start_thread(Work work) {
  return std::async(std::launch::async,
                    [&runtime = Runtime::current(), work = std::move(work)] mutable {
                      // Never undone, since the thread's own variables hold pages to its end.
                      Runtime::exchange_current(&runtime);
                      return work();
                    });
}

}  // namespace quern
