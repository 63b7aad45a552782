#include "runtime/memory_budget.h"

#include <algorithm>

#include "base/fail.h"
#include "base/units.h"
#include "runtime/page_pool.h"
#include "runtime/parallel.h"
#include "runtime/record_limit.h"
#include "runtime/window_pool.h"

namespace quern {
namespace {

// Below this a worker's runs are so short that merging them costs more than the worker gains.
constexpr size_t kSmallestUsefulShare = 16 * kMiB;
// Every budget admits two workers: their shares then shrink with it.
constexpr size_t kWorkersAlwaysAllowed = 2;

// A list of files may take this much beside the budget, and three quarters of the budget.
constexpr size_t kListAlwaysAllowed = 4 * kMiB;

size_t left_beside_list(size_t total, size_t list_bytes) {
  const size_t needed = list_bytes - std::min(list_bytes, kListAlwaysAllowed);
  if (needed > total / 4 * 3) {
    fail("the list of input files takes {}; give --memory {}M or more", format_size(list_bytes),
         needed / 3 * 4 / kMiB + 1);
  }
  return total - needed;
}

}  // namespace

MemoryBudget::MemoryBudget(size_t total, unsigned wanted_workers, const InputNeeds& input) {
  const size_t windows = window_pool().limit(total, input.has_windows);
  const size_t left = left_beside_list(total, input.list_bytes);
  workers_ = static_cast<unsigned>(std::min<size_t>(
      wanted_workers, std::max(left / 2 / kSmallestUsefulShare, kWorkersAlwaysAllowed)));
  share_ = left / 2 / workers_;
  const size_t pooled = left / 2 - std::min(windows, left / 2);
  pool_left_ = static_cast<ptrdiff_t>(pooled / 4 * 3);
  spare_pages_ = pooled / 4;
  all_pages_ = static_cast<ptrdiff_t>(left / 8 * 7);  // mapped input is not among them
  count_index(0);
  limit_helper_threads(workers_ > 1 ? workers_ : 0);
  limit_records(share_ / 6);
}

MemoryBudget::Lease MemoryBudget::try_lease(size_t bytes) {
  const auto wanted = static_cast<ptrdiff_t>(bytes);
  const auto windows = static_cast<ptrdiff_t>(window_pool().unexpected_bytes());
  ptrdiff_t left = pool_left_.load();
  do {
    if (left - windows < wanted) return nullptr;
  } while (!pool_left_.compare_exchange_weak(left, left - wanted));
  return {this, [wanted](MemoryBudget* budget) { budget->pool_left_ += wanted; }};
}

MemoryBudget::Lease MemoryBudget::lease_for_index(size_t bytes) {
  const auto wanted = static_cast<ptrdiff_t>(bytes);
  count_index(wanted);
  return {this, [wanted](MemoryBudget* budget) { budget->count_index(-wanted); }};
}

void MemoryBudget::count_index(ptrdiff_t bytes) {
  pool_left_ -= bytes;
  index_bytes_ += bytes;
  page_pool().limit(spare_pages_, std::max<ptrdiff_t>(all_pages_ -= bytes, 0));
}

}  // namespace quern
