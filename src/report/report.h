#pragma once

#include <string>
#include <vector>

#include "output/first_rows.h"
#include "runtime/timeline.h"

namespace quern {

// What a page says of one run, of any kind of job. Its strings are plain text, and may hold any
// bytes.
struct Report {
  // A box of the plan's diagram.
  struct Node {
    std::string title;
    std::string note;
    std::vector<size_t> inputs;         // earlier nodes
    std::vector<size_t> looped_inputs;  // those that feed its next round
  };

  struct Bar {
    std::string label;
    double value = 0;
    std::string shown;
  };
  struct Chart {
    std::string title;
    std::string note;
    std::vector<Bar> bars;
  };

  using Row = SampledRow;
  static constexpr size_t kShownRows = 10;
  static constexpr size_t kLongestCell = kLongestSampledCell;

  std::string program;
  std::vector<std::string> arguments;
  std::string summary;
  uint64_t begin = 0;  // as in TaskSpan
  uint64_t end = 0;

  std::vector<Node> plan;
  std::vector<StageLog> stages;
  std::vector<Row> counters;  // each a name and a total
  std::vector<Chart> hot_keys;
  std::vector<Chart> charts;
  Row columns;
  std::vector<Row> first_rows;
};

// A page that needs no other file, and runs no script.
std::string html_of(const Report& report);

// Every such page starts with this.
inline constexpr std::string_view kReportSignature =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta name=\"generator\" content=\"quern report\">\n";

}  // namespace quern
