#pragma once

#include <functional>

#include "report/report.h"
#include "shuffle/key_census.h"

namespace quern {

// The ten commonest keys of a sample, as far as they stand out. `show` makes a key into text.
Report::Chart hot_key_chart(std::string title, const KeySample& sample,
                            std::function_ref<std::string(const std::string& key)> show);

}  // namespace quern
