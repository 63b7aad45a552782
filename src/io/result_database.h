#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "io/database.h"
#include "io/fatal_signals.h"

namespace quern {

// A database that appears whole or not at all, as a ResultFolder does. A process has one at a time.
class ResultDatabase {
 public:
  // Refuses a destination that exists, unless `overwrite` is set and quern wrote it.
  ResultDatabase(const std::string& destination, bool overwrite);

  // Inside a transaction.
  Database& draft() { return database_.value(); }

  void commit();

 private:
  struct DraftFile {
    std::string path;
    ~DraftFile();
  };

  void check_destination() const;

  std::filesystem::path destination_;
  bool overwrite_;
  DraftFile draft_;
  OnFatalSignal remove_draft_;
  std::optional<Database> database_;
};

}  // namespace quern
