#pragma once

#include <optional>

#include "hadoop/streaming/config/properties.h"
#include "hadoop/streaming/keys/pairs.h"
#include "shuffle/shuffle.h"

// The mappers and reducers that come with Hadoop, by what they do.

namespace quern::streaming {

struct JavaStep {
  // Thread-safe. A reducer finds the ends of its groups itself.
  std::function<void(PairSource&, PairSink&, Workspace&)> run;
  PairType output;
};

// Whether -mapper, -combiner or -reducer names a Java class, and not a command.
bool is_class_name(Str word);

// Each throws a UsageError if quern does not have the class, or if it cannot take `input`.
// `ignores_offsets` says that the input format is TextInputFormat.
JavaStep java_mapper(Str name, PairType input, bool ignores_offsets, const Properties& properties);
JavaStep java_reducer(Str name, PairType input, const Properties& properties);

inline constexpr Str kIdentityMapper = "org.apache.hadoop.mapred.lib.IdentityMapper";
inline constexpr Str kIdentityReducer = "org.apache.hadoop.mapred.lib.IdentityReducer";
inline constexpr Str kAggregateReducer =
    "org.apache.hadoop.mapred.lib.aggregate.ValueAggregatorReducer";

// The rest of a name that starts with "org.apache.hadoop.mapred.", and else nothing.
Str mapred_class(Str name);

[[noreturn]] void refuse_class(Str role, Str name, Str known);

}  // namespace quern::streaming
