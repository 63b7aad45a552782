#pragma once

#include <optional>
#include <string>

#include "os/database.h"
#include "os/draft.h"

namespace quern {

// A database that appears whole or not at all.
class ResultDatabase {
 public:
  // Refuses a destination that exists, unless `overwrite` is set and quern wrote it.
  ResultDatabase(const std::string& destination, bool overwrite);

  // Inside a transaction.
  Database& draft() { return database_.value(); }

  void commit();

 private:
  Draft file_;
  std::optional<Database> database_;
};

}  // namespace quern
