#include "exec/work_queue.h"

#include <algorithm>

namespace quern {

WorkQueue::WorkQueue(const std::vector<uint64_t>& weights, uint64_t usual_weight, size_t threads)
    : weight_before_{0}, usual_weight_(usual_weight), threads_(threads) {
  for (const uint64_t weight : weights) weight_before_.push_back(weight_before_.back() + weight);
}

WorkQueue::Claim WorkQueue::claim(bool long_range) {
  const std::lock_guard lock(mutex_);
  const size_t begin = next_;
  if (failure_ || begin + 1 == weight_before_.size()) return {begin, begin};
  const uint64_t left = weight_before_.back() - weight_before_[begin];
  if (long_range && long_claims_++ % threads_ == 0) long_weight_ = left / 8 * 7 / threads_;
  const uint64_t weight = std::max(usual_weight_, long_range ? std::min(long_weight_, left) : 0);
  const auto past = std::ranges::upper_bound(weight_before_, weight_before_[begin] + weight);
  next_ = std::max<size_t>(past - weight_before_.begin() - 1, begin + 1);
  return {begin, next_};
}

void WorkQueue::fail(Position position) {
  const std::lock_guard lock(mutex_);
  if (failure_ && failed_at_ <= position) return;
  failure_ = std::current_exception();
  failed_at_ = position;
}

bool WorkQueue::failed_before(Position position) const {
  const std::lock_guard lock(mutex_);
  return failure_ && failed_at_ < position;
}

void WorkQueue::rethrow_failure() const {
  const std::lock_guard lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
}

}  // namespace quern
