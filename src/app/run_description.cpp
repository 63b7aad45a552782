#include <algorithm>
#include <charconv>
#include <format>

#include "app/summary.h"
#include "base/join.h"
#include "base/units.h"
#include "output/first_rows.h"
#include "report/hot_keys.h"

namespace quern {
namespace {

class PlanDiagram {
 public:
  explicit PlanDiagram(const RunTotals& totals) : plan_(*totals.plan) {
    const std::vector<StageId> stages = stages_in_use(plan_);
    for (const StageId id : stages) add_stage(id);
    for (const StageId id : stages) {
      if (!plan_.stages[id].loop) continue;
      auto looped = inputs_of(plan_.stages[id].loop->feeds);
      nodes[node_of_stage_.at(id)].looped_inputs = std::move(looped);
    }
    std::vector<Feed> writing;
    writing.reserve(plan_.outputs.size());
    for (const Output& output : plan_.outputs) writing.push_back(output.feed);
    nodes.push_back({"result", format_count(totals.rows, "row"), inputs_of(writing)});
  }

  std::vector<Report::Node> nodes;

 private:
  void add_stage(StageId id) {
    const Stage& stage = plan_.stages[id];
    Report::Node node{stage_name(plan_, id), {}, inputs_of(stage.feeds)};
    if (stage.history_of) {
      node.inputs.push_back(node_of_stage_.at(*stage.history_of));
    } else {
      node.note = format_count(stage.spec.census->total().records, "record");
    }
    node_of_stage_[id] = nodes.size();
    nodes.push_back(std::move(node));
  }

  // Adds a node for each source that has none yet.
  std::vector<size_t> inputs_of(std::span<const Feed> feeds) {
    std::vector<size_t> inputs;
    for (const Feed& feed : feeds) {
      for (const StageId input : stages_needed(feed)) inputs.push_back(node_of_stage_.at(input));
      if (feed.source) {
        inputs.push_back(nodes.size());
        nodes.push_back({"map source", format_count(feed.source->splits, "split")});
      }
      if (!feed.text) continue;
      const std::pair range(feed.text->first_document, feed.text->end_document);
      const auto [known, is_new] = node_of_source_.emplace(range, nodes.size());
      if (is_new) {
        nodes.push_back({feed.text->pages ? "map pages" : "map text",
                         describe_documents(plan_.documents, range.first, range.second)});
      }
      inputs.push_back(known->second);
    }
    return inputs;
  }

  const Plan& plan_;
  std::map<StageId, size_t> node_of_stage_;
  std::map<std::pair<uint32_t, uint32_t>, size_t> node_of_source_;
};

void add_hot_keys(const Plan& plan, Report& report) {
  for (const StageId id : stages_in_use(plan)) {
    const Stage& stage = plan.stages[id];
    if (stage.write_key == nullptr) continue;
    const auto show = [&](const std::string& key) {
      return key_text(plan.documents, stage.write_key, key);
    };
    report.hot_keys.push_back(
        hot_key_chart(stage_name(plan, id), stage.spec.census->total(), show));
  }
}

// A result suits a chart if its keys are followed by a number.
void add_row_chart(const RunTotals& totals, Report& report) {
  constexpr std::array kNumbers{CellType::integer, CellType::real, CellType::decimal};
  const detail::Table& table = totals.plan->outputs.front().table;
  const size_t column = table.key_columns;
  if (totals.first_rows.size() < 2 || totals.plan->outputs.size() > 1 ||
      column == table.columns.size() ||
      !std::ranges::contains(kNumbers, table.columns[column].type)) {
    return;
  }
  Report::Chart chart{std::format("{} by {}", report.columns[column],
                                  join(std::span(report.columns).first(column), ", "))};
  const size_t bars = totals.rows <= kSampledRows ? totals.rows : 2 * Report::kShownRows;
  if (bars < totals.rows) chart.note = std::format("The first {} rows.", bars);
  for (const Report::Row& row : std::span(totals.first_rows).first(bars)) {
    const std::string& cell = row.at(column);
    double value = 0;
    std::from_chars(cell.data(), cell.data() + cell.size(), value);
    chart.bars.push_back(
        {join(std::span(row).first(column), ", "), value,
         table.columns[column].type != CellType::integer ? std::format("{:.4g}", value) : cell});
  }
  report.charts.push_back(std::move(chart));
}

// Many rounds are added up into a few dozen bars.
void add_round_chart(const Rounds& rounds, Report& report) {
  if (rounds.sizes.empty()) return;
  Report::Chart chart{rounds.counter + " in each round"};
  const size_t step = (rounds.sizes.size() + kSampledRows - 1) / kSampledRows;
  for (size_t first = 0; first < rounds.sizes.size(); first += step) {
    const size_t end = std::min(first + step, rounds.sizes.size());
    uint64_t sum = 0;
    for (size_t i = first; i < end; ++i) sum += rounds.sizes[i];
    chart.bars.push_back(
        {end == first + 1 ? std::to_string(end) : std::format("{} to {}", first + 1, end),
         static_cast<double>(sum), format_count(sum)});
  }
  report.charts.push_back(std::move(chart));
}

}  // namespace

void describe_run(const RunTotals& totals, Report& report) {
  const Plan& plan = *totals.plan;
  report.plan = PlanDiagram(totals).nodes;
  if (totals.rounds.count > 0)
    report.counters.push_back({"rounds", format_count(totals.rounds.count)});
  for (const auto& [name, counter] : plan.counters) {
    report.counters.push_back({name, format_count(counter.total())});
  }
  for (const Field& column : plan.outputs.front().table.columns)
    report.columns.push_back(column.name);
  report.first_rows = totals.first_rows;
  add_hot_keys(plan, report);
  add_row_chart(totals, report);
  add_round_chart(totals.rounds, report);
}

}  // namespace quern
