#include "jobs.h"

namespace quern::jobs {
namespace {

struct KeepOne : First {
  static constexpr bool kCommutative = true;  // all values are alike
};

}  // namespace

// Combining drops the repeats and sorts, and a group keeps the order in which its values came.
void write_sets(const Pairs<StrPair, Unit>& pairs, Str key_column, Str list_column) {
  pairs.combine(KeepOne{})
      .map<Str, Str>([](StrPair pair, Unit, auto& emit) { emit(pair.first, pair.second); })
      .group()
      .filter([](Str item) { return item != kNoItem; })
      .write(key_column, list_column);
}

}  // namespace quern::jobs
