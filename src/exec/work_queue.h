#pragma once

#include <exception>
#include <mutex>
#include <vector>

#include "shuffle/spec.h"

namespace quern {

// Hands out units of work in order, and keeps the failure that comes first in the input. Work
// before a failure goes on, so the error that a user sees does not depend on timing. Thread-safe.
class WorkQueue {
 public:
  struct Claim {
    size_t begin;
    size_t end;

    bool empty() const { return begin == end; }
  };

  // A claim usually weighs about `usual_weight`.
  WorkQueue(const std::vector<uint64_t>& weights, uint64_t usual_weight, size_t threads);

  // Long ranges come in rounds of one for each thread, which share out most of what is left.
  Claim claim(bool long_range);

  // Call while handling the exception.
  void fail(Position position);
  bool failed_before(Position position) const;
  void rethrow_failure() const;

 private:
  std::vector<uint64_t> weight_before_;
  uint64_t usual_weight_;
  size_t threads_;
  mutable std::mutex mutex_;
  size_t next_ = 0;
  size_t long_claims_ = 0;
  uint64_t long_weight_ = 0;
  std::exception_ptr failure_;
  Position failed_at_;
};

}  // namespace quern
