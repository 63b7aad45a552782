#pragma once

#include <csignal>
#include <functional>

namespace quern {

// Of the signals named below, changes those that have the expected handler: one that is ignored, as
// under nohup, stays so. With `only_once`, a repeat that comes from outside ends the process.
void replace_fatal_handlers(sighandler_t expected, sighandler_t replacement,
                            bool only_once = false);

// Runs a function if SIGHUP, SIGINT, SIGPIPE, SIGTERM or SIGXFSZ ends the process while this object
// lives. The function must be safe in a signal handler. A signal that the program ignores, or
// handles itself, is left alone. Objects are made and destroyed by one thread, last made first
// destroyed.
class OnFatalSignal {
 public:
  OnFatalSignal() = default;
  OnFatalSignal(const OnFatalSignal&) = delete;
  ~OnFatalSignal();

  // At most once. It does nothing in a run that is a guest in its process.
  void set(std::function<void()> clean_up);

 private:
  friend class SignalsDeferred;

  static void handle(int signal);
  static void die();

  std::function<void()> clean_up_;
  OnFatalSignal* earlier_ = nullptr;
};

// Keeps those functions from running, on any thread, while it lives: a signal takes effect
// afterwards. If they have begun, the constructor waits for the process to end.
class SignalsDeferred {
 public:
  SignalsDeferred();
  SignalsDeferred(const SignalsDeferred&) = delete;
  ~SignalsDeferred();

 private:
  static void leave();
};

}  // namespace quern
