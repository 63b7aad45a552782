
#include <algorithm>
#include <cmath>
#include <format>

#include "base/units.h"
#include "report/drawings.h"
#include "report/page_text.h"

namespace quern {
namespace {

constexpr double kDrawingWidth = 960;

struct PlacedSpan {
  TaskSpan span;
  size_t stage;
};
using Row = std::vector<PlacedSpan>;

// Each span follows the one that ended last before it, so a thread's tasks stay in one row. Those
// too short to be seen join their neighbours.
std::vector<Row> rows_of(const std::vector<StageLog>& stages, uint64_t least_seen) {
  std::vector<PlacedSpan> all;
  for (size_t stage = 0; stage < stages.size(); ++stage) {
    for (const TaskSpan& span : stages[stage].spans) all.push_back({span, stage});
  }
  std::ranges::stable_sort(all, {}, [](const PlacedSpan& each) { return each.span.begin; });
  std::vector<Row> rows;
  for (PlacedSpan& next : all) {
    Row* best = nullptr;
    for (Row& row : rows) {
      const uint64_t end = row.back().span.end;
      if (end <= next.span.begin && (best == nullptr || end == next.span.begin)) best = &row;
    }
    if (best == nullptr) {
      rows.push_back({std::move(next)});
    } else if (TaskSpan& last = best->back().span; next.span.end - last.begin < least_seen) {
      last = {last.name, last.begin, next.span.end, last.bytes + next.span.bytes,
              last.tasks + next.span.tasks};
    } else {
      best->push_back(std::move(next));
    }
  }
  return rows;
}

// 1, 2 or 5 times a power of ten.
uint64_t tick_step(uint64_t duration) {
  for (uint64_t power = 1;; power *= 10) {
    for (const uint64_t step : {power, 2 * power, 5 * power}) {
      if (duration / step <= 8) return step;
    }
  }
}

}  // namespace

std::string colour_class(size_t stage) { return std::format("c{}", stage % 6); }

std::string draw_timeline(const Report& report) {
  uint64_t begin = report.begin;
  uint64_t end = std::max(report.end, begin + 1);
  for (const StageLog& stage : report.stages) {
    for (const TaskSpan& span : stage.spans) {
      begin = std::min(begin, span.begin);
      end = std::max(end, span.end);
    }
  }
  const auto place = [&](uint64_t time) {
    return kDrawingWidth * static_cast<double>(time - begin) / static_cast<double>(end - begin);
  };
  const std::vector<Row> rows = rows_of(report.stages, (end - begin) / 500);
  const double pitch = std::clamp(480.0 / static_cast<double>(rows.size()), 2.0, 26.0);
  const double height = pitch * static_cast<double>(rows.size());

  std::string shapes;
  for (uint64_t time = begin; place(time) < kDrawingWidth - 50; time += tick_step(end - begin)) {
    shapes += std::format(
        R"(<path d="M{0:.1f} 0V{1:.0f}"/><text x="{0:.1f}" dx="4" y="{1:.0f}">{2}</text>)",
        place(time), height + 16, time == begin ? "0" : format_duration(time - begin, 1));
  }
  double top = 0;
  for (const Row& row : rows) {
    for (const auto& [span, stage] : row) {
      shapes +=
          std::format(R"(<rect class="{}" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}">)"
                      "<title>{}: {}{}, {}{}</title></rect>",
                      colour_class(stage), place(span.begin), top,
                      std::max(place(span.end) - place(span.begin) - 0.6, 0.8), pitch * 0.85,
                      escaped(report.stages[stage].name), escaped(span.name),
                      span.tasks > 1 ? std::format(" ({} tasks)", span.tasks) : "",
                      span.bytes > 0 ? format_size(span.bytes) + " in " : "",
                      format_duration(span.end - span.begin, 1));
    }
    top += pitch;
  }
  return std::format(
      R"(<svg class="timeline" role="img" aria-label="Tasks over time" viewBox="0 0 {} {:.0f}">{}</svg>)",
      kDrawingWidth, height + 20, shapes);
}

// Where there are too many to draw, a column shows the largest of those that it stands for.
std::string draw_partitions(const std::vector<uint64_t>& sizes) {
  constexpr size_t kMostColumns = 80;
  std::vector<uint64_t> columns(std::min(sizes.size(), kMostColumns));
  for (size_t i = 0; i < sizes.size(); ++i) {
    uint64_t& column = columns[i * columns.size() / sizes.size()];
    column = std::max(column, sizes[i]);
  }
  const uint64_t largest = std::max<uint64_t>(std::ranges::max(columns), 1);
  std::string outline;
  for (size_t i = 0; i < columns.size(); ++i) {
    outline +=
        std::format("M{} 100v-{}h9V100", 10 * i, std::max<uint64_t>(columns[i] * 100 / largest, 2));
  }
  return std::format(
      R"(<svg class="partitions" role="img" aria-label="The sizes of the partitions" )"
      R"(viewBox="0 0 {} 100" preserveAspectRatio="none"><path d="{}"/></svg>)",
      10 * std::max<size_t>(columns.size(), 8), outline);
}

}  // namespace quern
