#pragma once

#include <memory>
#include <span>
#include <vector>

#include "plan/plan.h"
#include "shuffle/shuffle.h"

namespace quern {

// One worker's instance of a feed's functions. When a call returns, all that it produced has
// reached the sink.
class Pipeline {
 public:
  Pipeline(const Feed& feed, Sink& sink);

  // For a feed that reads text.
  void map(Text text, Str carried);
  void map(const Page& page);

  // For a feed that reads stages: `inputs` are their results. With a limit, the partition is all.
  void read(std::span<const Shuffle* const> inputs, const Partition& partition);

 private:
  void flush_steps();

  const Feed& feed_;
  std::vector<std::unique_ptr<detail::RecordOperator>> steps_;
  Sink* first_step_;
  std::unique_ptr<detail::TextOperator> map_;
  std::unique_ptr<detail::PageOperator> map_page_;
  std::unique_ptr<detail::GroupOperator> reduce_;
};

}  // namespace quern
