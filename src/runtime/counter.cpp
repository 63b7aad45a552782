#include <quern/counter.h>

#include <array>
#include <atomic>

namespace quern {

// A cache line per thread, so that a counter in a hot loop does not serialise the job.
struct Counter::Shards {
  struct alignas(64) Shard {
    std::atomic<uint64_t> total{0};
  };
  std::array<Shard, 64> of_thread;
};

Counter::Counter() : shards_(std::make_shared<Shards>()) {}

void Counter::add(detail::Argument<uint64_t> amount) const {
  static std::atomic<size_t> threads_seen{0};
  thread_local const size_t thread = threads_seen++;
  auto& shards = shards_->of_thread;
  shards[thread % shards.size()].total.fetch_add(amount.get(), std::memory_order_relaxed);
}

uint64_t Counter::total() const {
  uint64_t sum = 0;
  for (const auto& shard : shards_->of_thread) sum += shard.total.load(std::memory_order_relaxed);
  return sum;
}

}  // namespace quern
