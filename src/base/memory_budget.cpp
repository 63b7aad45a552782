#include "base/memory_budget.h"

#include <algorithm>

#include "base/page_pool.h"
#include "base/units.h"

namespace quern {
namespace {

// Below this a worker's runs are so short that merging them costs more than the worker gains.
constexpr size_t kSmallestUsefulShare = 4 * kMiB;
// Every budget admits a few workers: their shares then shrink with it.
constexpr size_t kWorkersAlwaysAllowed = 4;

}  // namespace

MemoryBudget::MemoryBudget(size_t total, unsigned wanted_workers)
    : workers_(static_cast<unsigned>(std::min<size_t>(
          wanted_workers, std::max(total / 2 / kSmallestUsefulShare, kWorkersAlwaysAllowed)))),
      share_(total / 2 / workers_),
      pool_left_(total / 8 * 3) {
  limit_spare_pages(total / 8);
}

MemoryBudget::Lease MemoryBudget::try_lease(size_t bytes) {
  size_t left = pool_left_.load();
  do {
    if (left < bytes) return nullptr;
  } while (!pool_left_.compare_exchange_weak(left, left - bytes));
  return {this, [bytes](MemoryBudget* budget) { budget->pool_left_ += bytes; }};
}

}  // namespace quern
