#include "output/result_database.h"

#include <array>
#include <format>

#include "base/fail.h"
#include "os/file.h"

namespace quern {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kApplicationId = "QURN";
constexpr int kFormatVersion = 1;

// Reads the header itself, since SQLite may write to a database that it opens.
bool has_our_id(const fs::path& path) {
  constexpr size_t kIdOffset = 68;
  std::array<char, kIdOffset + kApplicationId.size()> bytes{};
  const std::string_view header(bytes.data(), File::open(path).read(bytes));
  return header.starts_with("SQLite format 3") && header.size() == bytes.size() &&
         header.ends_with(kApplicationId);
}

bool check_database(const fs::path& destination, bool overwrite) {
  const std::string name = destination;
  // SQLite would apply what they hold to the new file.
  for (const std::string& log : {name + "-wal", name + "-journal"}) {
    if (!fs::exists(log)) continue;
    fail(
        "will not write {}: {} shows that a program is using it; close that, or choose another "
        "output",
        name, log);
  }
  if (!fs::exists(fs::symlink_status(destination))) return false;
  if (!overwrite) fail("{} already exists; choose another output, or add --overwrite", name);
  if (!fs::is_regular_file(destination) || !has_our_id(destination)) {
    fail("will not overwrite {}: it is not a database that quern wrote; choose another output",
         name);
  }
  return true;
}

std::string file_name(const std::string& destination) {
  if (destination.ends_with('/'))
    fail<UsageError>("with --format sqlite, -o names a file, not a folder");
  return destination;
}

}  // namespace

ResultDatabase::ResultDatabase(const std::string& destination, bool overwrite)
    : file_(file_name(destination),
            [overwrite](const fs::path& path) { return check_database(path, overwrite); }) {
  const SignalsDeferred deferred;
  File::create(file_.path());
  uint32_t id = 0;
  for (const char byte : kApplicationId) id = id << 8 | byte;
  // A draft that fails is thrown away, so it needs no journal.
  database_.emplace(file_.path(), Database::Access::write, destination)
      .execute(std::format("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA "
                           "application_id = {}; PRAGMA user_version = {}; BEGIN",
                           id, kFormatVersion));
}

void ResultDatabase::commit() {
  draft().execute("COMMIT");
  database_.reset();
  file_.commit();
}

}  // namespace quern
