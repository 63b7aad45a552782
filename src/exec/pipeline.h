#pragma once

#include <memory>
#include <span>
#include <vector>

#include "input/mapper.h"
#include "plan/plan.h"
#include "shuffle/shuffle.h"

namespace quern {

// One worker's instance of a feed's functions. When a call returns, all that it produced has
// reached the sink.
class Pipeline final : public Mapper {
 public:
  Pipeline(const Feed& feed, BatchSink& sink);

  // For a feed that reads text.
  void map(Text text, Str carried) override;
  void map(const Page& page) override;

  // For a feed that reads a source of the user's own.
  void map_split(size_t split);

  // For a feed that reads stages: `inputs` are their results. With a limit, the partition is all.
  void read(std::span<const Shuffle* const> inputs, const Partition& partition);

 private:
  void flush_steps();

  const Feed& feed_;
  std::vector<std::unique_ptr<detail::RecordOperator>> steps_;
  BatchSink* first_step_;
  std::unique_ptr<detail::TextOperator> map_;
  std::unique_ptr<detail::PageOperator> map_page_;
  std::unique_ptr<detail::SplitOperator> map_split_;
  std::unique_ptr<detail::GroupOperator> reduce_;
};

}  // namespace quern
