#include "os/database.h"

#include <sqlite3.h>

#include <filesystem>

#include "base/fail.h"

namespace quern {

Database::Database(const std::string& path, Access access, std::string label)
    : label_(std::move(label)), handle_(nullptr, sqlite3_close) {
  const int flags =
      SQLITE_OPEN_NOMUTEX | (access == Access::read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE);
  sqlite3* handle = nullptr;
  // A relative name could be taken for a URI, or for ":memory:".
  const int status =
      sqlite3_open_v2(std::filesystem::absolute(path).c_str(), &handle, flags, nullptr);
  handle_.reset(handle);
  check(status);
}

void Database::check(int status) const {
  if (status == SQLITE_OK) return;
  fail("{}: {}", label_,
       sqlite3_errcode(handle_.get()) == status ? sqlite3_errmsg(handle_.get())
                                                : sqlite3_errstr(status));
}

void Database::execute(const std::string& statements) {
  check(sqlite3_exec(handle_.get(), statements.c_str(), nullptr, nullptr, nullptr));
}

Database::Statement::Statement(Database& database, const std::string& sql)
    : database_(database), handle_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* handle = nullptr;
  database_.check(sqlite3_prepare_v2(database.handle_.get(), sql.c_str(), -1, &handle, nullptr));
  handle_.reset(handle);
}

void Database::Statement::bind_text(int parameter, std::string_view text) {
  database_.check(sqlite3_bind_text64(handle_.get(), parameter + 1, text.empty() ? "" : text.data(),
                                      text.size(), SQLITE_STATIC, SQLITE_UTF8));
}

void Database::Statement::bind_blob(int parameter, std::string_view bytes) {
  database_.check(
      sqlite3_bind_blob64(handle_.get(), parameter + 1, bytes.data(), bytes.size(), SQLITE_STATIC));
}

void Database::Statement::bind_integer(int parameter, int64_t number) {
  database_.check(sqlite3_bind_int64(handle_.get(), parameter + 1, number));
}

void Database::Statement::bind_null(int parameter) {
  database_.check(sqlite3_bind_null(handle_.get(), parameter + 1));
}

void Database::Statement::bind_real(int parameter, double number) {
  database_.check(sqlite3_bind_double(handle_.get(), parameter + 1, number));
}

bool Database::Statement::step() {
  if (sqlite3_step(handle_.get()) == SQLITE_ROW) return true;
  database_.check(sqlite3_reset(handle_.get()));  // gives the step's error, if there was one
  return false;
}

std::string_view Database::Statement::text(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(handle_.get(), column));
  return {bytes, static_cast<size_t>(sqlite3_column_bytes(handle_.get(), column))};
}

int64_t Database::Statement::integer(int column) const {
  return sqlite3_column_int64(handle_.get(), column);
}

double Database::Statement::real(int column) const {
  return sqlite3_column_double(handle_.get(), column);
}

std::string sql_identifier(std::string_view name) {
  std::string quoted(1, '"');
  for (const char c : name) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace quern
