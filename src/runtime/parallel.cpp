#include "runtime/parallel.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

#include "runtime/runtime.h"

namespace quern {

std::shared_ptr<void> try_lease_helper_thread() {
  Runtime& runtime = Runtime::current();
  const unsigned before = runtime.helpers++;
  std::shared_ptr<void> lease(&runtime, [](Runtime* lender) { --lender->helpers; });
  return before < runtime.most_helpers ? lease : nullptr;
}

void limit_helper_threads(unsigned count) { Runtime::current().most_helpers = count; }

void run_in_parallel(size_t threads, std::function_ref<void()> work) {
  std::vector<std::future<void>> others;  // their destructors wait
  for (size_t i = 1; i < threads; ++i) others.push_back(start_thread(work));
  work();
  for (auto& other : others) other.get();
}

void for_each_in_parallel(size_t count, size_t threads, std::function_ref<void(size_t)> work) {
  std::atomic<size_t> next{0};
  run_in_parallel(std::min(count, threads), [&] {
    for (size_t i = next++; i < count; i = next++) work(i);
  });
}

}  // namespace quern
