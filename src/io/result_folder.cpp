#include "io/result_folder.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>

#include "base/fail.h"

namespace quern {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPartPrefix = "part-";
constexpr const char* kSuccess = "_SUCCESS";

// What the signal handler needs to know of the draft.
std::atomic<const char*> draft_path{nullptr};
std::atomic<size_t> draft_parts{0};

using PartName = std::array<char, sizeof "part-00000">;

// Safe in a signal handler, unlike the formatting library.
PartName spell_part_name(size_t number) {
  PartName name{"part-00000"};
  for (size_t digit = name.size() - 2; number > 0; --digit, number /= 10) {
    name[digit] = static_cast<char>('0' + number % 10);
  }
  return name;
}

void remove_draft() {
  const int folder = open(draft_path, O_RDONLY | O_DIRECTORY);
  for (size_t i = 0; i < draft_parts; ++i) unlinkat(folder, spell_part_name(i).data(), 0);
  unlinkat(folder, kSuccess, 0);
  rmdir(draft_path);
}

bool is_result_name(const std::string& name) {
  if (name == kSuccess) return true;
  return name.size() == part_name(0).size() && name.starts_with(kPartPrefix) &&
         name.find_first_not_of("0123456789", kPartPrefix.size()) == std::string::npos;
}

mode_t default_folder_mode() {
  const mode_t mask = umask(0);
  umask(mask);
  return 0777 & ~mask;
}

}  // namespace

std::string part_name(size_t number) { return spell_part_name(number).data(); }

void check_replaceable(const std::string& output, bool overwrite, bool is_folder,
                       const std::function<std::vector<std::string>()>& list) {
  if (!overwrite) fail("{} already exists; choose another output, or add --overwrite", output);
  if (!is_folder)
    fail("will not overwrite {}: it is not a result folder; choose another output", output);
  for (const std::string& name : list()) {
    if (is_result_name(name)) continue;
    fail("will not overwrite {}: it holds {}, which quern did not write; choose another output",
         output, name);
  }
}

ResultFolder::ResultFolder(const std::string& destination, bool overwrite)
    : destination_(fs::weakly_canonical(fs::absolute(destination))), overwrite_(overwrite) {
  if (!destination_.has_filename()) destination_ = destination_.parent_path();
  check_destination();
  std::error_code ignored;  // making the draft reports it better
  fs::create_directories(destination_.parent_path(), ignored);
  draft_ = destination_.parent_path() / ".quern-draft-XXXXXX";
  if (mkdtemp(draft_.data()) == nullptr) fail_errno("cannot create {}", destination_.string());
  draft_parts = 0;
  draft_path = draft_.c_str();
  remove_draft_.set(remove_draft);
}

ResultFolder::~ResultFolder() {
  std::error_code ignored;
  fs::remove_all(draft_, ignored);  // after a commit, this is the result that was replaced
}

void ResultFolder::check_destination() const {
  if (!fs::exists(fs::symlink_status(destination_))) return;
  check_replaceable(destination_, overwrite_, fs::is_directory(destination_), [&] {
    std::vector<std::string> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(destination_)) {
      names.push_back(entry.path().filename().string() + (entry.is_regular_file() ? "" : "/"));
    }
    return names;
  });
}

File ResultFolder::create_part() { return File::create(draft_ + '/' + part_name(draft_parts++)); }

void ResultFolder::commit() {
  File::create(draft_ + '/' + kSuccess).sync();
  if (chmod(draft_.c_str(), default_folder_mode()) != 0) fail_errno("cannot finish {}", draft_);
  File::open(draft_).sync();

  check_destination();  // it may have changed during the run
  // A plain rename never replaces a folder that holds anything.
  const unsigned how = overwrite_ && fs::exists(destination_) ? RENAME_EXCHANGE : 0;
  if (renameat2(AT_FDCWD, draft_.c_str(), AT_FDCWD, destination_.c_str(), how) != 0) {
    fail_errno("cannot move the result to {}", destination_.string());
  }
  File::open(destination_.parent_path()).sync();
}

}  // namespace quern
