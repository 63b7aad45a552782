#pragma once

#include <optional>
#include <vector>

#include "hadoop/streaming/config/properties.h"
#include "hadoop/streaming/keys/pairs.h"

namespace quern::streaming {

// FieldSelectionMapReduce, Hadoop's `cut`. A specification such as "4,0-2:6,8-" lists the fields of
// the new key and then those of the new value, counted from 0.
class FieldSelection {
 public:
  static FieldSelection for_mapper(const Properties& properties, bool ignores_key);
  static FieldSelection for_reducer(const Properties& properties);

  void apply(const Pair& pair, PairWriter& writer) const;

 private:
  struct Fields {
    std::vector<size_t> listed;
    std::optional<size_t> all_from;

    bool empty() const { return listed.empty() && !all_from; }
  };

  FieldSelection(const Properties& properties, Str property);

  static Fields parse_fields(Str property, Str list);
  std::string select(const std::vector<Str>& fields, const Fields& wanted) const;

  std::string separator_;
  bool ignores_key_ = false;
  std::string after_key_;  // joins the old key to the old value
  Fields key_;
  Fields value_;
};

}  // namespace quern::streaming
