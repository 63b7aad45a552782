#pragma once

#include <quern/cell.h>

#include <map>

// Where the rows of a result can go, beside files.

namespace quern {

// One result of a job.
struct Schema {
  std::string name;  // empty for `write`; see Pairs::write_to
  std::vector<Field> columns;
  size_t key_columns = 0;  // the first ones
};

// Gets typed rows, in order. Calls come one at a time, but from any thread; an exception ends the
// job. A Document comes as its name, and a Place as "name:line", or as its line if the job read one
// file.
class Sink {
 public:
  virtual ~Sink() = default;

  // Before the rows of each result.
  virtual void begin(const Schema& /*schema*/) {}
  virtual void write(const Cells& row) = 0;
  // Once, and only if the whole job has succeeded.
  virtual void commit() {}
};

// Keeps the rows, outside the memory budget.
class MemorySink : public Sink {
 public:
  void begin(const Schema& schema) override { current_ = &rows[schema.name]; }
  void write(const Cells& row) override { current_->push_back(row); }

  std::map<std::string, std::vector<Cells>> rows;  // by the name of the result

 private:
  std::vector<Cells>* current_ = nullptr;
};

}  // namespace quern
