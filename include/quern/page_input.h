#pragma once

#include <quern/groups.h>
#include <quern/page.h>

namespace quern {

// Files, read as web pages. What is not a page is skipped and counted.
class PageInput {
 public:
  PageInput(Plan& plan, detail::TextSource source) : plan_(&plan), source_(std::move(source)) {}

  // `function(page, emit)` emits any number of pairs.
  template <Key K, Value V, Emitting<K, V, const Page&> Function>
  Pairs<K, V> map(Function function) const {
    auto call = [function = std::move(function)](const Page& page,
                                                 detail::RecordWriter& writer) mutable {
      Emitter<K, V> emit(writer);
      function(page, emit);
    };
    return Pairs<K, V>(detail::Flow(
        *plan_, {.text = source_, .map_page = detail::factory_of<detail::PageMapper>(call)}, {}));
  }

 private:
  Plan* plan_;
  detail::TextSource source_;
};

}  // namespace quern
