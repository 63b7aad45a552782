#include "runtime/runtime.h"

#include <quern/error.h>

#include <utility>

namespace quern {
namespace {

thread_local Runtime* runtime_of_thread = nullptr;

}  // namespace

Runtime& Runtime::current() {
  if (runtime_of_thread != nullptr) return *runtime_of_thread;
  static Runtime& idle = *new Runtime;  // never destroyed: a static Buffer may outlast it
  return idle;
}

Runtime* Runtime::exchange_current(Runtime* runtime) {
  return std::exchange(runtime_of_thread, runtime);
}

void throw_if_cancelled() {
  if (Runtime::current().stop.stop_requested()) throw Cancelled();
}

}  // namespace quern
