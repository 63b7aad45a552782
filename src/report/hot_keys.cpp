#include "report/hot_keys.h"

#include <format>

#include "base/units.h"

namespace quern {

Report::Chart hot_key_chart(std::string title, const KeySample& sample,
                            std::function_ref<std::string(const std::string&)> show) {
  constexpr size_t kShownKeys = 10;
  constexpr uint64_t kSightingsBeyondChance = 8;
  Report::Chart chart{std::move(title)};
  for (const auto& [key, records, sightings] : sample.keys) {
    if (chart.bars.size() == kShownKeys) break;
    if (sightings < (records == sightings ? 2 : kSightingsBeyondChance)) continue;
    const auto value = static_cast<double>(records);
    const double percent = 100 * value / static_cast<double>(sample.records);
    chart.bars.push_back(
        {show(key), value,
         percent < 1 ? std::format("{:.2f}%", percent) : std::format("{:.1f}%", percent)});
  }
  const std::string all = format_count(sample.records, "record");
  chart.note = chart.bars.empty()
                   ? std::format("No key stands out among {}.", all)
                   : std::format("Shares of {}{}.", all, sample.is_exact ? "" : ", from a sample");
  return chart;
}

}  // namespace quern
