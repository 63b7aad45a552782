#include <algorithm>

#include "jobs.h"

namespace quern::jobs {
namespace {

using Total = std::pair<Decimal, uint64_t>;

// A day, a month and a year in any spelling, or 20051115. A timestamp in seconds is not one.
bool looks_like_date(Str text) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  const auto is_gap = [](char c) { return Str("-/., ").contains(c); };
  if (std::ranges::all_of(text, is_digit)) return text.size() == 8 && text >= "19" && text < "21";
  size_t parts = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (!is_gap(text[i]) && (i == 0 || is_gap(text[i - 1]))) ++parts;
  }
  return parts >= 3 && std::ranges::count_if(text, is_digit) >= 3;
}

bool is_digits(Str text) { return text.find_first_not_of("0123456789") == Str::npos; }

// A data frame with a missing value writes the id 7 as 7.0.
PaddedStr plain_id(PaddedStr id) {
  const bool has_point = id.size() > 2 && id[id.size() - 2] == '.' && id.back() == '0';
  return has_point && is_digits(id.substr(0, id.size() - 2)) ? PaddedStr(id.data(), id.size() - 2)
                                                             : id;
}

// Ids of digits alone come first, by value.
auto id_order(Str id, const Total& /*total*/) {
  if (!is_digits(id)) return std::pair(SIZE_MAX, Str());
  id.remove_prefix(std::min(id.size(), id.find_first_not_of('0')));
  return std::pair(id.size(), id);
}

}  // namespace

// A mean cannot be combined, but a sum and a count can.
void ratings(Job& job) {
  const ColumnOrder order{
      .given = job.option("--columns", "", "The files' columns, such as user,movie,rating"),
      .usual = "movie:,user,rating,date",
      .looks_usual = [](auto fields) { return fields.size() >= 4 && looks_like_date(fields[3]); }};
  const std::vector<Column> columns{"movie|movieid|item|itemid|film|filmid",
                                    Column::of_numbers("rating|score|stars")};

  job.rows(job.inputs(), columns, order)
      .map<Str, Total>([](const Row& row, auto& emit) {
        if (row[0].empty()) return row.reject("the movie is missing; fill it in");
        if (const auto rating = row.number(1)) emit(plain_id(row[0]), {*rating, 1});
      })
      .combine(Sum{})
      .sort_by(id_order)
      .map_values(
          [](Total total) { return std::pair(total.first.divided_by(total.second), total.second); })
      .write("movie", "mean", "count");
}

}  // namespace quern::jobs
