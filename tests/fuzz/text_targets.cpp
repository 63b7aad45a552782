#include <gtest/gtest.h>
#include <quern/quern.h>
#include <re2/re2.h>
#include <simdjson.h>

#include <format>

#include "fuzz/reading.h"
#include "fuzz/targets.h"
#include "support/kernel_twins.h"
#include "support/oracle.h"
#include "text/line_cuts.h"
#include "text/utf8.h"

namespace quern::test {
namespace {

void check_words(Str text, const WordRule& rule) {
  std::vector<std::string> found;
  for (const Str word : words(text, rule)) found.emplace_back(word);
  if (!is_valid_utf8(text)) return;
  // A run of over 1,000 characters is segmented in windows, which may move a break in nonsense.
  constexpr size_t kLongRun = 1000;
  const auto is_long = [](const std::string& run) { return run.size() > kLongRun; };
  const WordRule whole_runs{.kind = rule.kind, .keep_case = rule.keep_case, .segment = false};
  if (rule.segment && std::ranges::any_of(naive_words(std::string(text), whole_runs), is_long)) {
    check_words(text, whole_runs);
  } else {
    EXPECT_EQ(found, naive_words(std::string(text), rule));
  }
}

void check_ranges(Str text, size_t range_size) {
  const SeekableText seekable{
      text.size(), [&](uint64_t offset, size_t size) { return text.substr(offset, size); }};
  std::vector<std::string> found;
  for (size_t begin = 0; begin < text.size(); begin += range_size) {
    const auto [first, last] =
        cut_range(seekable, begin, std::min(begin + range_size, text.size()), {});
    for (std::string& line :
         naive_lines(std::string(text.substr(first.offset, last.offset - first.offset)))) {
      found.push_back(std::move(line));
    }
  }
  EXPECT_EQ(found, naive_lines(std::string(text)));
}

void check_decimal(const std::string& text) {
  const auto number = Decimal::parse(text);
  if (!number) return;
  char* end = nullptr;
  const double expected = std::strtod(text.c_str(), &end);
  EXPECT_EQ(end, text.c_str() + text.size());
  EXPECT_NEAR(number->to_double(), expected, 1e-18 + std::abs(expected) * 1e-15);
}

// Strict JSON that is well-formed just if this is by the reader's wider rules.
std::string strict_json(Str json) {
  std::string strict(json);
  RE2::GlobalReplace(&strict, "NaN|-?Infinity", " 0 ");
  RE2::GlobalReplace(&strict, R"(\\u[dD])", R"(\\u0)");
  return strict;
}

// Emits both fields of each row as one key.
void join_fields(const RowInput& rows) {
  rows.map<Str, Unit>(
          [](const Row& row, auto& emit) { emit(std::format("{}|{}", Str(row[0]), Str(row[1]))); })
      .write("row");
}

}  // namespace

void fuzz_text(Str bytes) {
  const auto sets = supported_kernels();
  expect_plain_results(sets[bytes.size() % sets.size()], bytes);
  check_words(bytes, {WordRule::Kind::letters, bytes.size() % 2 == 1, bytes.size() % 3 + 1,
                      bytes.size() % 5 == 0});
  check_words(bytes, {WordRule::Kind::whitespace});
  check_words(bytes, {WordRule::Kind::written});
  check_ranges(bytes, 1 + bytes.size() % 31);
  read_however_cut(
      [](Job& job) {
        job.lines({})
            .map<std::pair<uint64_t, Str>, Unit>(
                [](uint64_t number, Text line, auto& emit) { emit({number, line}); })
            .write("number", "line");
      },
      "text", bytes);
}

void fuzz_rows(Str bytes) {
  check_decimal(std::string(bytes.substr(0, bytes.find('\n'))));
  const ColumnOrder order{.usual = "movie:,user,rating,date",
                          .looks_usual = [](auto fields) { return fields.size() == 4; }};
  const auto ratings = [&](Job& job) {
    join_fields(job.rows({}, {"movie|film", Column::of_numbers("rating")}, order));
  };
  for (const Quotes quotes : {Quotes::unstated, Quotes::none, Quotes::backslash})
    read_however_cut(ratings, "rows", bytes, quotes);
  read_however_cut(
      [](Job& job) { join_fields(job.rows({}, {"movie", "rating"}, {"movie,rating"})); }, "rows",
      bytes);
}

// The twin is simdjson's other parser, which builds a tree.
void fuzz_json(Str bytes) {
  const Reading reading = read_however_cut(
      [](Job& job) { join_fields(job.json_lines({}, {"id", "a.b"})); }, "json", bytes);
  if (!bytes.starts_with('{') || bytes.find_first_of("\r\n") != Str::npos || !reading.error.empty())
    return;
  simdjson::dom::parser parser;
  simdjson::dom::element tree;
  const simdjson::error_code error = parser.parse(strict_json(bytes)).get(tree);
  if (error == simdjson::SUCCESS) {
    const bool is_misfit =
        reading.skipped.contains("holds an object") || reading.skipped.contains("nested past");
    EXPECT_EQ(reading.keys.size(), is_misfit ? 0 : 1) << reading.skipped;
  } else if (error != simdjson::NUMBER_ERROR) {  // the tree has no room for a huge number
    EXPECT_TRUE(reading.keys.empty()) << error;
  }
}

}  // namespace quern::test
