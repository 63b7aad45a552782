// Every built-in job against the naive MapReduce, in every execution shape.

#include "support/oracle.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "jobs.h"
#include "support/scratch.h"

namespace quern::test {
namespace {

using std::string;
using Strings = std::vector<string>;

struct NamedText {
  string name;
  string text;
};

string joined(const auto& items, const string& separator) {
  string text;
  for (const string& item : items) text += item + separator;
  return text.substr(0, text.size() - std::min(text.size(), separator.size()));
}

// Of what tsv escapes, a word can hold only the backslash.
string word_cell(const string& word) {
  string cell;
  for (const char c : word) cell.append(c == '\\' ? 2 : 1, c);
  return cell;
}

class JobOracle : public ::testing::Test {
 protected:
  // One file large enough to be cut and to spill, a compressed one, and small and odd ones.
  JobOracle() {
    documents = {{"a.txt", random_text(1, 300'000)},
                 {"a/deep/er.txt", "no line end"},
                 {"b.gz", random_text(2, 40'000)},
                 {"empty", ""},
                 {"long line", string(9000, 'w') + " the " + string(5000, '.') + "\r"}};
    for (unsigned i = 10; i < 40; ++i) {
      documents.push_back({"small/" + std::to_string(i), random_text(i, 10 * i)});
    }
    for (const auto& [name, text] : documents) write_file("in/" + name, text);
    shell("mv in/b.gz in/b && gzip in/b");
  }

  // Rows of item and count. `items_of` lists the items of a document.
  string counts(std::function_ref<Strings(const string&)> items_of) const {
    return naive_map_reduce<string, int>(
        documents,
        [&](const NamedText& document, auto emit) {
          for (const string& item : items_of(document.text)) emit(item, 1);
        },
        [](const string& item, const auto& ones) {
          return word_cell(item) + '\t' + std::to_string(ones.size()) + '\n';
        });
  }

  static string by_falling_count(const string& rows, size_t top = SIZE_MAX) {
    Strings lines = naive_lines(rows);
    std::ranges::stable_sort(lines, std::greater(), [](const string& line) {
      return std::stoi(line.substr(line.rfind('\t')));
    });
    lines.resize(std::min(lines.size(), top));
    return joined(lines, "\n") + '\n';
  }

  // Rows of item and places. `items_of` lists the items of a line.
  string places(std::function_ref<Strings(const string&)> items_of) const {
    return naive_map_reduce<string, string>(
        documents,
        [&](const NamedText& document, auto emit) {
          int number = 0;
          for (const string& line : naive_lines(document.text)) {
            const string place = document.name + ':' + std::to_string(++number);
            for (const string& item : items_of(line)) emit(item, place);
          }
        },
        [](const string& item, const Strings& all) {
          return item + '\t' + joined(all, ",") + '\n';
        });
  }

  static Strings ngrams(const string& text, size_t n, const WordRule& rule = {}) {
    const Strings words = naive_words(text, rule);
    Strings grams;
    for (size_t i = 0; i + n <= words.size(); ++i) {
      grams.push_back(joined(std::span(words).subspan(i, n), " "));
    }
    return grams;
  }

  Strings raw_lines() const {
    Strings all;
    for (const NamedText& document : documents) {
      for (const string& line : naive_lines(document.text, false)) all.push_back(line);
    }
    return all;
  }

  Scratch scratch;
  std::vector<NamedText> documents;
};

TEST_F(JobOracle, Linecount) {
  const auto each_line = [](const string& text) {
    return Strings(naive_lines(text).size(), "line");
  };
  expect_in_every_shape(jobs::linecount, {"in"}, counts(each_line));
}

TEST_F(JobOracle, Charcount) {
  expect_in_every_shape(jobs::charcount, {"in"}, counts(naive_letters));
}

TEST_F(JobOracle, Wordcount) {
  const string rows = counts([](const string& text) { return naive_words(text); });
  expect_in_every_shape(jobs::wordcount, {"in"}, by_falling_count(rows));
  expect_in_every_shape(jobs::wordcount, {"in", "--top", "700"}, by_falling_count(rows, 700));
  expect_in_every_shape(jobs::wordcount, {"in", "--sort", "key"}, rows);
}

TEST_F(JobOracle, WordcountWithOtherRules) {
  expect_in_every_shape(jobs::wordcount, {"in", "--sort=key", "--keep-case", "--min-length", "5"},
                        counts([](const string& text) {
                          return naive_words(text, {.keep_case = true, .min_length = 5});
                        }));
  expect_in_every_shape(
      jobs::wordcount, {"in", "--sort=key", "--words", "whitespace"},
      counts([](const string& text) { return naive_words(text, {WordRule::Kind::whitespace}); }));
}

TEST_F(JobOracle, Bigrams) {
  const string rows = counts([](const string& text) { return ngrams(text, 2); });
  expect_in_every_shape(jobs::bigrams, {"in"}, by_falling_count(rows, 10));
  expect_in_every_shape(jobs::bigrams, {"in", "--top", "0"}, by_falling_count(rows));
}

TEST_F(JobOracle, NgramsLongerThanASplit) {
  const string rows = counts([](const string& text) { return ngrams(text, 9, {.min_length = 4}); });
  expect_in_every_shape(jobs::bigrams, {"in", "--top", "0", "-n", "9", "--min-length", "4"},
                        by_falling_count(rows));
}

TEST_F(JobOracle, TrigramsWithinLines) {
  const string rows = counts([](const string& text) {
    Strings all;
    for (const string& line : naive_lines(text)) {
      for (const string& gram : ngrams(line, 3)) all.push_back(gram);
    }
    return all;
  });
  expect_in_every_shape(jobs::bigrams, {"in", "--top", "0", "-n", "3", "--within-lines"},
                        by_falling_count(rows));
}

TEST_F(JobOracle, Grep) {
  expect_in_every_shape(jobs::grep, {"www", "in"}, places([](const string& line) {
                          Strings matches;
                          for (size_t at = 0; (at = line.find("www", at)) != string::npos;
                               at += 3) {
                            matches.emplace_back("www");
                          }
                          return matches;
                        }));
}

TEST_F(JobOracle, GrepPattern) {
  expect_in_every_shape(jobs::grep, {"-E", "^[a-c]*", "in"}, places([](const string& line) {
                          const string start = line.substr(0, line.find_first_not_of("abc"));
                          return start.empty() ? Strings{} : Strings{start};
                        }));
}

TEST_F(JobOracle, Lineindex) {
  expect_in_every_shape(jobs::lineindex, {"in"},
                        places([](const string& line) { return naive_words(line); }));
}

TEST_F(JobOracle, Index) {
  const string rows = naive_map_reduce<string, string>(
      documents,
      [](const NamedText& document, auto emit) {
        for (const string& word : naive_words(document.text, {WordRule::Kind::written})) {
          emit(word, document.name);
        }
      },
      [](const string& word, const Strings& names) {
        return word_cell(word) + '\t' + joined(std::set(names.begin(), names.end()), ",") + '\n';
      });
  expect_in_every_shape(jobs::index, {"in"}, rows);
}

TEST_F(JobOracle, Sort) {
  Strings lines = raw_lines();
  std::ranges::sort(lines);
  expect_in_every_shape(jobs::sort, {"in"}, joined(lines, "\n") + '\n');
  lines.resize(3000);
  expect_in_every_shape(jobs::sort, {"in", "--top", "3000"}, joined(lines, "\n") + '\n');
}

TEST_F(JobOracle, Merge) {
  expect_in_every_shape(jobs::merge, {"in"}, joined(raw_lines(), "\n") + '\n');
}

}  // namespace
}  // namespace quern::test
