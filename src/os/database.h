#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

namespace quern {

// An SQLite file, for one thread. Every failure is an Error that names it.
class Database {
 public:
  enum class Access : uint8_t { read, write };

  // The file must exist. `label` is for messages.
  Database(const std::string& path, Access access, std::string label);

  void execute(const std::string& statements);

  // Must not outlive its database. Parameters and columns both count from 0.
  class Statement {
   public:
    Statement(Database& database, const std::string& sql);

    // Bytes must stay valid until the statement has run.
    void bind_text(int parameter, std::string_view text);
    void bind_blob(int parameter, std::string_view bytes);
    void bind_integer(int parameter, int64_t number);
    void bind_null(int parameter);
    void bind_real(int parameter, double number);

    // Whether there is a row. If not, the statement is ready to run again.
    bool step();

    std::string_view text(int column) const;
    int64_t integer(int column) const;
    double real(int column) const;

   private:
    Database& database_;
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_;
  };

 private:
  void check(int status) const;

  std::string label_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

// A name as SQL wants it.
std::string sql_identifier(std::string_view name);

}  // namespace quern
