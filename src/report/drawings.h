#pragma once

#include "report/report.h"

// Each gives an SVG element.

namespace quern {

std::string draw_plan(const std::vector<Report::Node>& plan);

// A row for each task that ran at the same time. Requires that there was one.
std::string draw_timeline(const Report& report);

// A column for each partition.
std::string draw_partitions(const std::vector<uint64_t>& sizes);

// The class that gives a stage its colour.
std::string colour_class(size_t stage);

}  // namespace quern
