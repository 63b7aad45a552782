#include "exec/pipeline.h"

#include <format>

#include "shuffle/cursors.h"

namespace quern {

Pipeline::Pipeline(const Feed& feed, BatchSink& sink)
    : feed_(feed), steps_(feed.steps.size()), first_step_(&sink) {
  for (size_t i = steps_.size(); i-- > 0;) {
    steps_[i] = feed.steps[i](*first_step_);
    first_step_ = steps_[i].get();
  }
  if (feed.map) map_ = feed.map(*first_step_);
  if (feed.map_page) map_page_ = feed.map_page(*first_step_);
  if (feed.source) map_split_ = feed.source->read(*first_step_);
  if (feed.reduce) reduce_ = feed.reduce(*first_step_);
}

void Pipeline::map(Text text, Str carried) {
  try {
    detail::interrupted_line = nullptr;
    map_->run(text, carried);
  } catch (...) {
    detail::rethrow_from_text(text);
  }
  map_->flush();
  flush_steps();
}

void Pipeline::map(const Page& page) {
  try {
    map_page_->run(page);
  } catch (...) {
    detail::rethrow_from_text(page.text());
  }
  map_page_->flush();
  flush_steps();
}

void Pipeline::map_split(size_t split) {
  try {
    map_split_->run(split);
  } catch (...) {
    detail::rethrow_from(std::format("split {} of the source", split));
  }
  map_split_->flush();
  flush_steps();
}

void Pipeline::read(std::span<const Shuffle* const> inputs, const Partition& partition) {
  std::vector<std::unique_ptr<Cursor>> cursors;
  for (const Shuffle* input : inputs) {
    auto cursor = feed_.looks_up(cursors.size()) ? look_up(*input, inputs[0]->open(partition))
                                                 : input->open(partition);
    if (feed_.limit > 0) {
      cursor = take_first(std::move(cursor), feed_.limit, input->spec().packs_values);
    }
    for (const detail::ValueFilter& filter : feed_.value_filters) {
      if (filter.input == cursors.size())
        cursor = filter.apply(std::move(cursor), input->workspace());
    }
    cursors.push_back(std::move(cursor));
  }
  if (reduce_) {
    reduce_->run(cursors);
    reduce_->flush();
  } else {
    push_all(*cursors.front(), *first_step_);
  }
  flush_steps();
}

void Pipeline::flush_steps() {
  for (const auto& step : steps_) step->flush();
}

}  // namespace quern
