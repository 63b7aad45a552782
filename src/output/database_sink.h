#pragma once

#include <forward_list>

#include "output/output_settings.h"
#include "output/result_database.h"

namespace quern {

// Puts each result into a database, as an indexed table. It takes lists as JSON.
class DatabaseSink : public Sink {
 public:
  explicit DatabaseSink(const OutputSettings& settings);

  void begin(const Schema& schema) override;
  void write(const Cells& row) override;
  void commit() override;

 private:
  void bind(int parameter, const Cell& cell);
  void end_table();

  std::string program_;  // names a table that has no name of its own
  ResultDatabase database_;
  Schema table_;
  std::optional<Database::Statement> insert_;
  std::forward_list<std::string> texts_;  // that were made for the row that is being bound
};

}  // namespace quern
