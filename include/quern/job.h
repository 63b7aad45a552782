#pragma once

#include <quern/counter.h>
#include <quern/error.h>
#include <quern/records.h>

#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

// The CMake target sets this. Otherwise it is where an installation has the jar, seen from here.
#ifndef QUERN_JAR_PATH
#define QUERN_JAR_PATH __FILE__ "/../../../share/quern/build.jar"
#endif

namespace quern {

class JobSetup;

// What a job function builds its plan with.
//
// The function runs more than once: first without files, to learn which parameters it has,
// and then again in each process that does some of the work. So it must have no side effects, and
// must ask for the same parameters every time.
class Job {
 public:
  explicit Job(JobSetup& setup) : setup_(setup) {}
  Job(const Job&) = delete;

  // Parameters. `names` is "--min-length" or "-E,--regex"; `help` is shown by --help. One with the
  // name of a common option takes its place.

  // A word that must be given before the inputs. Arguments are taken in the order they are asked
  // for.
  std::string argument(const std::string& name, const std::string& help);
  // The paths that remain on the command line: at least one.
  std::vector<std::string> inputs();

  bool flag(const std::string& names, const std::string& help);
  std::string option(const std::string& names, const std::string& fallback,
                     const std::string& help);
  // The first choice is the default.
  std::string choice(const std::string& names, const std::vector<std::string>& choices,
                     const std::string& help);
  // A whole number from `least` to `most`.
  uint64_t count(const std::string& names, uint64_t fallback, const std::string& help,
                 uint64_t least = 0, uint64_t most = std::numeric_limits<uint64_t>::max());
  // A whole number, for an option that has no one default.
  std::optional<uint64_t> count_if_given(const std::string& names, const std::string& help);
  double number(const std::string& names, double fallback, const std::string& help);

  // The value of --top if the user gives none. Call it before `write`.
  void default_top(uint64_t rows);

  // What the user chose with --format.
  Format format() const;

  // Data. A path is a file, a folder, or "-" for standard input.

  TextInput text(const std::vector<std::string>& paths, const ReadOptions& options = {});
  LineInput lines(const std::vector<std::string>& paths, const ReadOptions& options = {});

  // Delimited rows. Each file may have its own separator, header and order of columns.
  RowInput rows(const std::vector<std::string>& paths, std::vector<Column> columns,
                ColumnOrder order = {});
  // A JSON object on each line. "user.id" names a field of a nested object. The job fails if
  // there are rows and none has one of the fields, unless `optional` lists that one too.
  RowInput json_lines(const std::vector<std::string>& paths, const std::vector<std::string>& fields,
                      const std::vector<std::string>& optional = {});

  // The same two, with each row parsed into a struct or a tuple. Name a column for each member.
  template <RowType T>
  RecordInput<T> rows(const std::vector<std::string>& paths, std::vector<Column> columns,
                      ColumnOrder order = {}) {
    detail::match_columns(columns, detail::PartsOf<T>());
    return {rows(paths, columns, std::move(order)), columns};
  }
  template <RowType T>
  RecordInput<T> json_lines(const std::vector<std::string>& paths,
                            const std::vector<std::string>& fields,
                            const std::vector<std::string>& optional = {}) {
    std::vector<Column> columns(fields.begin(), fields.end());
    detail::match_columns(columns, detail::PartsOf<T>());
    return {json_lines(paths, fields, optional), columns};
  }

  // And for columns whose names and types are known only at run time: rows<Cells>(paths, fields).
  template <std::same_as<Cells>>
  CellInput rows(const std::vector<std::string>& paths, const std::vector<Field>& fields,
                 ColumnOrder order = {}) {
    return {rows(paths, detail::columns_of(fields), std::move(order)), fields};
  }
  template <std::same_as<Cells>>
  CellInput json_lines(const std::vector<std::string>& paths, const std::vector<Field>& fields,
                       const std::vector<std::string>& optional = {}) {
    std::vector<std::string> names;
    names.reserve(fields.size());
    for (const Field& field : fields) names.push_back(field.name);
    return {json_lines(paths, names, optional), fields};
  }

  // Items that are in memory. On a cluster, each task makes the list anew.
  template <typename T>
  auto items(std::vector<T> list) {
    if constexpr (std::same_as<T, const char*> || std::same_as<T, Str>) {
      return read(detail::ItemList{std::vector<std::string>(list.begin(), list.end())});
    } else {
      return read(detail::ItemList<T>{std::move(list)});
    }
  }
  template <typename T>
  auto items(std::initializer_list<T> list) {
    return items(std::vector<T>(list));
  }

  // A source of your own; see <quern/source.h>.
  template <Source S>
  SourceInput<S> read(S source) {
    return {plan(), std::move(source)};
  }

  // Web pages: files of HTML, and the records of WARC and WET files.
  PageInput pages(const std::vector<std::string>& paths);

  // The whole text of a small file, such as a list of stop words, decoded like an input. It stays
  // valid for the run, outside the memory budget. An empty path gives an empty text.
  Text side_file(const std::string& path);

  // Asking twice for one name gives the same counter.
  Counter counter(const std::string& name);

  // `check` is called once, when counters hold all that was added before the last `combine`,
  // `group` or sort, and nothing has been written. It may throw an Error.
  void before_writing(std::function<void()> check);

 private:
  Plan& plan();

  JobSetup& setup_;
};

using JobFunction = std::function<void(Job&)>;

// How a program presents itself in --help and in messages.
struct Program {
  std::string name;  // by default, that of the executable
  std::string summary;
  std::string example;  // the arguments of a typical run
};

// Parses the command line, runs the job, reports any error, and returns the exit status.
// `jar` is where `--on hadoop` finds build.jar, unless the environment variable QUERN_JAR says
// otherwise.
int run(int argc, const char* const* argv, const JobFunction& job, const Program& program = {},
        const char* jar = QUERN_JAR_PATH);

}  // namespace quern
