#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace quern {

// Runs `work` on `threads` threads, the caller's among them, and waits for all. If any threw, one
// of the exceptions is thrown again.
void run_in_parallel(size_t threads, std::function_ref<void()> work);

// Calls `work(i)` for every i below `count`, on up to `threads` threads.
void for_each_in_parallel(size_t count, size_t threads, std::function_ref<void(size_t)> work);

// Leave to start one more thread beside the workers, for work that they are waiting for, until the
// lease is destroyed. Null if there are enough already.
std::shared_ptr<void> try_lease_helper_thread();
void limit_helper_threads(unsigned count);

}  // namespace quern
