#pragma once

#include <quern/detail/checked.h>

#include <cstdint>
#include <memory>

namespace quern {

// A total that tasks add to and the summary shows. Get one from Job::counter. Copies share the
// total, and any thread may add to it.
class Counter {
 public:
  Counter();

  void add(detail::Argument<uint64_t> amount = 1) const;
  uint64_t total() const;

  // Whether they share their total.
  bool operator==(const Counter&) const = default;

 private:
  struct Shards;
  std::shared_ptr<Shards> shards_;
};

}  // namespace quern
