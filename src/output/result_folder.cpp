#include "output/result_folder.h"

#include <sys/stat.h>

#include <algorithm>
#include <format>

#include "base/fail.h"
#include "codecs/compress.h"
#include "plan/plan.h"

namespace quern {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPartPrefix = "part-";
constexpr const char* kSuccess = "_SUCCESS";

// S3A's staging committers add the job's id to a part's name, or else a UUID.
bool is_committer_suffix(std::string_view suffix) {
  constexpr size_t kUuidSize = 36;
  if (suffix.starts_with("-job_")) {
    return suffix.find_first_not_of("local_0123456789", 5) == std::string::npos;
  }
  return suffix.size() == 1 + kUuidSize && suffix.starts_with('-') &&
         suffix.find_first_not_of("-0123456789abcdef") == std::string::npos;
}

bool is_result_name(std::string_view name) {
  if (name == kSuccess) return true;
  for (const OutputCodec codec : {OutputCodec::gzip, OutputCodec::deflate, OutputCodec::bzip2}) {
    if (!name.ends_with(suffix_of(codec))) continue;
    name.remove_suffix(suffix_of(codec).size());
    break;
  }
  const std::string_view plain = name.substr(0, part_name(0).size());
  return plain.size() == part_name(0).size() && plain.starts_with(kPartPrefix) &&
         plain.find_first_not_of("0123456789", kPartPrefix.size()) == std::string::npos &&
         (plain == name || is_committer_suffix(name.substr(plain.size())));
}

bool check_folder(const fs::path& destination, bool overwrite) {
  const fs::file_status status = fs::symlink_status(destination);
  if (!fs::exists(status)) return false;
  check_replaceable(
      destination, overwrite, fs::is_directory(status), [&](const std::string& folder) {
        std::error_code error;
        const fs::directory_iterator entries(folder, error);
        // Another run may have set it aside just now.
        if (error && error != std::errc::no_such_file_or_directory) {
          fail<SystemError>("cannot list {}: {}", destination.string(), error.message());
        }
        std::vector<std::string> names;
        for (const fs::directory_entry& entry : entries) {
          names.push_back(entry.path().filename().string() + (entry.is_symlink()     ? "//"
                                                              : entry.is_directory() ? "/"
                                                                                     : ""));
        }
        return names;
      });
  return true;
}

}  // namespace

std::string part_name(size_t number) { return std::format("{}{:05}", kPartPrefix, number); }

void check_replaceable(
    const std::string& output, bool overwrite, bool is_folder,
    std::function_ref<std::vector<std::string>(const std::string& folder)> list) {
  if (!overwrite) fail("{} already exists; choose another output, or add --overwrite", output);
  if (!is_folder)
    fail("will not overwrite {}: it is not a result folder; choose another output", output);
  const auto refuse = [&](const std::string& name) {
    fail("will not overwrite {}: it holds {}, which quern did not write; choose another output",
         output, name);
  };
  const std::vector<std::string> names = list(output);
  for (const std::string& name : names) {
    if (is_result_name(name)) continue;
    // Named results have one _SUCCESS above them. A folder that gathers several runs has not.
    if (!name.ends_with('/') || !is_output_name(Str(name).substr(0, name.size() - 1)) ||
        !std::ranges::contains(names, Str(kSuccess))) {
      refuse(name);
    }
    for (const std::string& part : list(std::format("{}/{}", output, name))) {
      if (part == kSuccess || !is_result_name(part)) refuse(name + part);
    }
  }
}

ResultFolder::ResultFolder(const std::string& destination, bool overwrite)
    : draft_(destination,
             [overwrite](const fs::path& path) { return check_folder(path, overwrite); }) {
  const SignalsDeferred deferred;
  if (mkdir(draft().c_str(), ACCESSPERMS) != 0) fail_errno("cannot create {}", destination);
}

void ResultFolder::create_subfolder(const std::string& name) {
  const SignalsDeferred deferred;
  const std::string& path = subfolders_.emplace_back(draft() + '/' + name);
  if (mkdir(path.c_str(), ACCESSPERMS) != 0) fail_errno("cannot create {}", path);
}

File ResultFolder::create_part(const std::string& subfolder, size_t number) const {
  return File::create(fs::path(draft()) / subfolder / part_name(number));
}

void ResultFolder::commit() {
  for (const std::string& subfolder : subfolders_) File::open(subfolder).sync();
  File::create(draft() + '/' + kSuccess).sync();
  draft_.commit();
}

}  // namespace quern
