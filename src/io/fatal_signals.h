#pragma once

namespace quern {

// Runs a function if SIGHUP, SIGINT or SIGTERM ends the process while this object lives. The
// function must be safe in a signal handler. A signal that the program ignores, or handles itself,
// is left alone. Objects are made and destroyed by one thread, last made first destroyed.
class OnFatalSignal {
 public:
  OnFatalSignal() = default;
  OnFatalSignal(const OnFatalSignal&) = delete;
  ~OnFatalSignal();

  // At most once.
  void set(void (*clean_up)());

 private:
  static void handle(int signal);

  void (*clean_up_)() = nullptr;
  OnFatalSignal* earlier_ = nullptr;
};

}  // namespace quern
