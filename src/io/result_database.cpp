#include "io/result_database.h"

#include <unistd.h>

#include <array>
#include <atomic>

#include "base/fail.h"
#include "io/file.h"

namespace quern {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kApplicationId = "QURN";
constexpr int kFormatVersion = 1;

std::atomic<const char*> draft_path{nullptr};

// Reads the header itself, since SQLite may write to a database that it opens.
bool has_our_id(const fs::path& path) {
  constexpr size_t kIdOffset = 68;
  std::array<char, kIdOffset + kApplicationId.size()> bytes{};
  const std::string_view header(bytes.data(), File::open(path).read(bytes));
  return header.starts_with("SQLite format 3") && header.size() == bytes.size() &&
         header.ends_with(kApplicationId);
}

}  // namespace

ResultDatabase::DraftFile::~DraftFile() { unlink(path.c_str()); }

ResultDatabase::ResultDatabase(const std::string& destination, bool overwrite)
    : destination_(fs::weakly_canonical(fs::absolute(destination))), overwrite_(overwrite) {
  if (!destination_.has_filename())
    fail<UsageError>("with --format sqlite, -o names a file, not a folder");
  check_destination();
  std::error_code ignored;  // making the draft reports it better
  fs::create_directories(destination_.parent_path(), ignored);
  std::string path = destination_.parent_path() / ".quern-draft-XXXXXX";
  const int descriptor = mkstemp(path.data());
  if (descriptor < 0) fail_errno("cannot create {}", destination);
  close(descriptor);
  draft_.path = std::move(path);
  draft_path = draft_.path.c_str();
  remove_draft_.set([] { unlink(draft_path); });

  uint32_t id = 0;
  for (const char byte : kApplicationId) id = id << 8 | byte;
  // A draft that fails is thrown away, so it needs no journal.
  database_.emplace(draft_.path, Database::Access::write, destination)
      .execute(fmt::format("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA "
                           "application_id = {}; PRAGMA user_version = {}; BEGIN",
                           id, kFormatVersion));
}

void ResultDatabase::check_destination() const {
  const std::string name = destination_;
  // SQLite would apply what they hold to the new file.
  for (const std::string& log : {name + "-wal", name + "-journal"}) {
    if (fs::exists(log))
      fail(
          "will not write {}: {} shows that a program is using it; close that, or choose another "
          "output",
          name, log);
  }
  if (!fs::exists(fs::symlink_status(destination_))) return;
  if (!overwrite_) fail("{} already exists; choose another output, or add --overwrite", name);
  if (!fs::is_regular_file(destination_) || !has_our_id(destination_)) {
    fail("will not overwrite {}: it is not a database that quern wrote; choose another output",
         name);
  }
}

void ResultDatabase::commit() {
  draft().execute("COMMIT");
  database_.reset();
  const mode_t mask = umask(0);
  umask(mask);
  fs::permissions(draft_.path, static_cast<fs::perms>(0666 & ~mask));
  File::open(draft_.path).sync();
  check_destination();  // it may have changed during the run
  if (rename(draft_.path.c_str(), destination_.c_str()) != 0)
    fail_errno("cannot move the result to {}", destination_.string());
  File::open(destination_.parent_path()).sync();
}

}  // namespace quern
