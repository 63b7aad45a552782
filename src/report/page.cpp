
#include <algorithm>
#include <chrono>
#include <cmath>
#include <format>
#include <numeric>
#include <span>

#include "base/units.h"
#include "report/drawings.h"
#include "report/page_text.h"

namespace quern {
namespace {

constexpr char kStyleSheet[] = {
#embed "embedded/report.css" suffix(, 0)
};

std::string section(Str title, const std::string& body) {
  if (body.empty()) return {};
  return std::format("<section>\n<h2>{}</h2>\n{}</section>\n", title, body);
}

std::string remark(Str text) {
  return text.empty() ? "" : std::format("<p class=\"note\">{}</p>\n", escaped(text));
}

std::string row_of(Str tag, const Report::Row& cells) {
  std::string html;
  for (const std::string& cell : cells) {
    html += std::format("<{0}>{1}</{0}>", tag, escaped(shortened(cell, Report::kLongestCell)));
  }
  return cells.empty() ? "" : "<tr>" + html + "</tr>\n";
}

std::string table(Str kind, const Report::Row& columns, std::span<const Report::Row> rows) {
  std::string html = row_of("th", columns);
  for (const Report::Row& row : rows) html += row_of("td", row);
  return std::format("<table class=\"{}\">\n{}</table>\n", kind, html);
}

std::string bar_chart(const Report::Chart& chart) {
  double largest = 0;
  for (const Report::Bar& bar : chart.bars) {
    if (std::isfinite(bar.value)) largest = std::max(largest, bar.value);
  }
  std::string rows;
  for (const auto& [label, value, shown] : chart.bars) {
    rows += std::format(
        "<tr><td title=\"{}\">{}</td><td><div "
        "style=\"width:{:.1f}%\"></div></td><td>{}</td></tr>\n",
        escaped(label), escaped(shortened(label, 28)),
        value > 0 && value <= largest ? value / largest * 100 : 0.0, escaped(shown));
  }
  return std::format(
      "<figure>\n<figcaption>{}</figcaption>\n<table class=\"bars\">\n{}</table>\n{}</figure>\n",
      escaped(chart.title), rows, remark(chart.note));
}

// `first` and the charts, side by side as far as they fit.
std::string panels(std::string first, const std::vector<Report::Chart>& charts) {
  for (const Report::Chart& chart : charts) first += bar_chart(chart);
  return first.empty() ? "" : "<div class=\"panels\">\n" + first + "</div>\n";
}

std::string scrolling(const std::string& html) {
  return "<div class=\"wide\">" + html + "</div>\n";
}

std::string result(const Report& report) {
  if (report.first_rows.empty()) return remark("The result has no rows.");
  const std::span<const Report::Row> rows = report.first_rows;
  return scrolling(
      table("rows", report.columns, rows.first(std::min(rows.size(), Report::kShownRows))));
}

std::string plan(const std::vector<Report::Node>& nodes) {
  const bool loops =
      std::ranges::any_of(nodes, [](const auto& node) { return !node.looped_inputs.empty(); });
  return scrolling(draw_plan(nodes)) + remark(loops ? "Dashed arrows feed the next round." : "");
}

std::string skew_cells(const std::vector<uint64_t>& sizes) {
  const auto total = static_cast<double>(std::reduce(sizes.begin(), sizes.end()));
  if (total == 0) return "<td></td><td></td><td></td>";
  const uint64_t largest = std::ranges::max(sizes);
  return std::format("<td>{}</td><td>{}, {:.1f}× the mean</td><td>{}</td>",
                     format_count(sizes.size()), format_size(largest),
                     static_cast<double>(largest * sizes.size()) / total, draw_partitions(sizes));
}

std::string stage_row(const StageLog& stage, size_t number) {
  TaskSpan total{.tasks = 0};
  uint64_t work = 0;
  for (const TaskSpan& span : stage.spans) {
    total.tasks += span.tasks;
    total.bytes += span.bytes;
    work += span.end - span.begin;
  }
  if (total.tasks == 0) return {};
  return std::format(
      "<tr><td><span class=\"swatch "
      "{}\"></span>{}</td><td>{}</td><td>{}</td><td>{}</td><td>{}</td>{}</tr>\n",
      colour_class(number), escaped(stage.name), format_count(total.tasks),
      format_duration(work, 1), format_size(total.bytes),
      stage.spilled_bytes > 0 ? format_size(stage.spilled_bytes) : "none",
      skew_cells(stage.partitions));
}

std::string tasks(const Report& report) {
  std::string rows;
  for (size_t i = 0; i < report.stages.size(); ++i) rows += stage_row(report.stages[i], i);
  if (rows.empty()) return remark("No record of the tasks could be had.");
  rows = row_of("th", {"Stage", "Tasks", "Work", "Read", "Spilled", "Partitions", "The largest",
                       "Skew"}) +
         rows;
  return draw_timeline(report) + scrolling("<table class=\"stages\">\n" + rows + "</table>");
}

}  // namespace

std::string html_of(const Report& report) {
  const std::string head = std::format(
      "{}<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" "
      "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
      "<title>{}</title>\n<style>\n{}</style>\n",
      kReportSignature, escaped(report.program), kStyleSheet);
  const std::string header = std::format(
      "<header>\n<h1>{}</h1>\n<p>{}</p>\n<pre>{}</pre>\n<p class=\"note\">Begun {:%F %T} "
      "UTC</p>\n</header>\n",
      escaped(report.program), escaped(report.summary),
      escaped(command_text(report.program, report.arguments)),
      std::chrono::sys_seconds(std::chrono::seconds(report.begin / 1'000'000)));
  return head + header + section("First rows", panels(result(report), report.charts)) +
         section("Plan", plan(report.plan)) + section("Tasks", tasks(report)) +
         section("Hottest keys", panels({}, report.hot_keys)) +
         section("Counters",
                 report.counters.empty() ? "" : table("counters", {}, report.counters)) +
         "</html>\n";
}

}  // namespace quern
