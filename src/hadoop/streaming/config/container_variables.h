#pragma once

#include <map>

#include "hadoop/streaming/config/properties.h"

namespace quern::streaming {

using Variables = std::map<std::string, std::string>;

// The variables that YARN gives the container of a task in `phase`, "map" or "reduce": those of
// mapreduce.admin.user.env, and of mapreduce.PHASE.env or else mapred.child.env. In their values,
// $PWD stands for `folder`, and other references for this process's variables.
Variables container_variables(const Properties& properties, Str phase, const std::string& folder);

// What a script that is given `variables` finds under that name.
std::string value_of(const Variables& variables, const std::string& name);

}  // namespace quern::streaming
