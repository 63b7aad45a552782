#include "os/fatal_signals.h"

#include <unistd.h>

#include <atomic>
#include <csignal>

#include "runtime/runtime.h"

namespace quern {
namespace {

std::atomic<OnFatalSignal*> latest{nullptr};
std::atomic<int> pending_signal{0};
std::atomic<int> deferring_threads{0};
std::atomic<bool> dying{false};
thread_local int deferrals_of_thread = 0;

}  // namespace

void replace_fatal_handlers(sighandler_t expected, sighandler_t replacement, bool only_once) {
  for (const int signal : {SIGHUP, SIGINT, SIGPIPE, SIGTERM, SIGXFSZ}) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != expected) continue;
    action.sa_handler = replacement;
    const bool is_from_a_write = signal == SIGPIPE || signal == SIGXFSZ;
    action.sa_flags =
        static_cast<int>(SA_RESTART | (only_once && !is_from_a_write ? SA_RESETHAND : 0));
    sigaction(signal, &action, nullptr);
  }
}

void OnFatalSignal::set(std::function<void()> clean_up) {
  if (!Runtime::current().owns_process) return;
  clean_up_ = std::move(clean_up);
  earlier_ = latest;
  latest = this;
  replace_fatal_handlers(SIG_DFL, handle);
}

OnFatalSignal::~OnFatalSignal() {
  if (!clean_up_) return;
  const SignalsDeferred deferred;
  latest = earlier_;
  if (earlier_ == nullptr) replace_fatal_handlers(handle, SIG_DFL);
}

void OnFatalSignal::handle(int signal) {
  pending_signal = signal;
  if (deferring_threads == 0) die();
}

void OnFatalSignal::die() {
  if (dying.exchange(true)) return;
  for (const OnFatalSignal* each = latest; each != nullptr; each = each->earlier_) {
    each->clean_up_();
  }
  const int signal = pending_signal;
  std::signal(signal, SIG_DFL);
  raise(signal);
}

SignalsDeferred::SignalsDeferred() {
  if (deferrals_of_thread++ > 0) return;
  ++deferring_threads;
  if (pending_signal == 0) return;
  leave();
  while (true) pause();
}

SignalsDeferred::~SignalsDeferred() {
  if (--deferrals_of_thread == 0) leave();
}

void SignalsDeferred::leave() {
  if (--deferring_threads == 0 && pending_signal != 0) OnFatalSignal::die();
}

}  // namespace quern
