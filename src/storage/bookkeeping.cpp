#include "storage/bookkeeping.h"

#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <format>

#include "base/ascii.h"
#include "base/fail.h"

namespace quern {
namespace {

constexpr auto kBookkeeping = std::to_array<const char*>(
    {// Hadoop and its committers
     "_SUCCESS", "_logs", "_temporary", "_partition.lst", "__magic", "__magic_job-*",
     // Spark, Parquet and Databricks
     "_spark_metadata", "_metadata", "_common_metadata", "_committed_*", "_started_*", "_delta_log",
     // Hive and Impala
     "_tmp.*", "-tmp.*", "_task_tmp.*", "_SCRATCH0.*", "_DYN0.*", "_orc_acid_version",
     "_metadata_acid", "_impala_insert_staging"});

struct TableSign {
  const char* glob;
  std::string_view kind;
};

constexpr std::string_view kHive = "a transactional Hive";
constexpr auto kTableSigns = std::to_array<TableSign>({
    {"_delta_log", "a Delta"},
    {".hoodie", "a Hudi"},
    {".hoodie_partition_metadata*", "a Hudi"},
    {"base_0[0-9][0-9][0-9][0-9][0-9][0-9]", kHive},
    {"base_0[0-9][0-9][0-9][0-9][0-9][0-9]_v[0-9]*", kHive},
    {"delta_0[0-9][0-9][0-9][0-9][0-9][0-9]_[0-9]*", kHive},
});

// As Iceberg's Hadoop catalog and its others name them.
constexpr auto kIcebergMetadata = std::to_array<const char*>(
    {"v[0-9]*.metadata.json*", "[0-9][0-9][0-9][0-9][0-9]-*.metadata.json*"});

// Few names get past the first byte, which keeps a listing of millions quick.
bool name_matches(const char* glob, const char* name) {
  return (glob[0] == name[0] || glob[0] == '[') && fnmatch(glob, name, 0) == 0;
}

bool matches_any(std::span<const char* const> globs, const char* name) {
  return std::ranges::any_of(globs, [&](const char* glob) { return name_matches(glob, name); });
}

// The two suffixes mark a copy that is under way, and a folder in an object store.
bool is_bookkeeping(const char* name) {
  const std::string_view text = name;
  return text.starts_with('.') || text.ends_with("._COPYING_") || text.ends_with("_$folder$") ||
         matches_any(kBookkeeping, name);
}

// What follows `label` in a name, up to a dash. Empty if there is no such label.
std::string_view number_after(std::string_view label, std::string_view name) {
  const size_t found = name.find(label);
  if (found == std::string_view::npos) return {};
  name.remove_prefix(found + label.size());
  return ascii::take_until(name, '-');
}

}  // namespace

bool FolderSurvey::admits(std::string_view folder, const char* name) {
  for (const auto& [glob, kind] : kTableSigns) {
    if (name_matches(glob, name)) note_table(folder, kind);
  }
  constexpr std::string_view kMetadata = "/metadata/";
  if (folder.ends_with(kMetadata) && matches_any(kIcebergMetadata, name)) {
    iceberg_table_ = folder.substr(0, folder.size() - kMetadata.size() + 1);
  }
  if (is_bookkeeping(name)) {
    started_.emplace(number_after("_started_", name));
    committed_.emplace(number_after("_committed_", name));
    return false;
  }
  if (const auto number = number_after("-tid-", name); !number.empty()) {
    written_.emplace(number, folder);
  }
  return true;
}

bool FolderSurvey::admits_match(const std::string& glob, const std::string& path) {
  const std::string spelt_out = '/' + glob + '/';
  for (std::string_view rest = path; !rest.empty();) {
    const std::string_view folder(path.data(), rest.data());
    const std::string name(ascii::take_until(rest, '/'));
    if (!spelt_out.contains('/' + name + '/') && !admits(folder, name.c_str())) return false;
  }
  return true;
}

void FolderSurvey::add(const FolderSurvey& subfolder) {
  if (!subfolder.iceberg_table_.empty()) note_table(subfolder.iceberg_table_, "an Iceberg");
}

void FolderSurvey::note_table(std::string_view folder, std::string_view kind) {
  table_ = std::format("{} is {} table", folder.empty() ? "./" : folder, kind);
}

void FolderSurvey::refuse_stale_files() const {
  if (!table_.empty()) {
    fail("{}, whose files hold old and deleted rows too; export it as text, CSV or JSON Lines",
         table_);
  }
  for (const auto& [number, folder] : written_) {
    if (!started_.contains(number) || committed_.contains(number)) continue;
    fail("{}*-tid-{}-* come from a write that Databricks has not committed; wait for it, or VACUUM",
         folder, number);
  }
}

}  // namespace quern
