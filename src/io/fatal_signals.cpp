#include "io/fatal_signals.h"

#include <atomic>
#include <csignal>

namespace quern {
namespace {

std::atomic<OnFatalSignal*> latest{nullptr};

void replace_handlers(sighandler_t expected, sighandler_t replacement) {
  for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
    struct sigaction current{};
    sigaction(signal, nullptr, &current);
    if (current.sa_handler == expected) std::signal(signal, replacement);
  }
}

}  // namespace

void OnFatalSignal::set(void (*clean_up)()) {
  clean_up_ = clean_up;
  earlier_ = latest;
  latest = this;
  replace_handlers(SIG_DFL, handle);
}

OnFatalSignal::~OnFatalSignal() {
  if (clean_up_ == nullptr) return;
  latest = earlier_;
  if (earlier_ == nullptr) replace_handlers(handle, SIG_DFL);
}

void OnFatalSignal::handle(int signal) {
  for (const OnFatalSignal* each = latest.exchange(nullptr); each != nullptr;
       each = each->earlier_) {
    each->clean_up_();
  }
  std::signal(signal, SIG_DFL);
  raise(signal);
}

}  // namespace quern
