#include "hadoop/backend/staging.h"

#include <link.h>
#include <sys/auxv.h>

#include <filesystem>
#include <format>
#include <map>

#include "base/ascii.h"
#include "base/fail.h"
#include "base/serial.h"
#include "base/shell_quoted.h"
#include "hadoop/backend/driver.h"
#include "storage/bookkeeping.h"

namespace quern {
namespace {

// `typed` is the folder as the user would write it, with a slash at the end.
FolderSurvey walk_remote(Channel& shim, const std::string& typed, const FolderFilter& filter,
                         const std::string& output, FileList& files) {
  const size_t files_before = files.size();
  FolderSurvey survey;
  for (const RemoteEntry& entry : list_remote(shim, typed)) {
    const std::string name = entry.name();
    if (!survey.admits(typed, name.c_str()) || entry.path == output) continue;
    if (entry.is_folder) {
      survey.add(walk_remote(shim, typed + name + '/', filter, output, files));
    } else if (filter.includes(name)) {
      files.add(typed + name, entry.size);
    }
  }
  if (files.size() > files_before) survey.refuse_stale_files();
  return survey;
}

void expand_remote_path(Channel& shim, const std::string& path, const FolderFilter& filter,
                        FileList& files) {
  const auto result = is_remote(filter.output) ? remote_status(shim, filter.output) : std::nullopt;
  const std::string output = result ? result->path : "";
  FolderSurvey survey;
  const auto add = [&](const RemoteEntry& entry) {
    if (entry.is_folder) {
      survey.add(walk_remote(shim, with_final_slash(entry.path), filter, output, files));
    } else {
      files.add(entry.path, entry.size);
    }
  };
  if (const auto named = remote_status(shim, path)) {
    add({path, named->is_folder, named->size});
    return;
  }
  std::vector<RemoteEntry> matches = glob_remote(shim, path);
  std::erase_if(matches, [&](const RemoteEntry& match) {
    return !survey.admits_match(path, match.path) || match.path == output;
  });
  if (matches.empty()) fail("cannot read {}: No such file or directory", path);
  for (RemoteEntry& match : matches) {
    // Hadoop shortens file:///path to file:/path.
    if (path.contains("://") && !match.path.contains("://")) {
      match.path.insert(match.path.find(':') + 1, "//");
    }
    files.add_root(root_at(match.path));
    add(match);
  }
  survey.refuse_stale_files();
}

// The files that this process was loaded from, by the names that they get in the bundle.
std::map<std::string, std::string> program_files() {
  std::map<std::string, std::string> files;
  if (const std::string bundle = client_bundle(); !bundle.empty()) {
    for (const auto& file : std::filesystem::directory_iterator(bundle))
      files[file.path().filename()] = file.path();
    return files;
  }
  files["program"] = "/proc/self/exe";
  dl_iterate_phdr(
      [](dl_phdr_info* object, size_t /*size*/, void* found) {
        const std::filesystem::path path = object->dlpi_name;
        const std::string name =
            object->dlpi_addr == getauxval(AT_BASE) ? "loader" : path.filename();
        if (path.has_parent_path()) (*static_cast<decltype(&files)>(found))[name] = path;
        return 0;
      },
      &files);
  return files;
}

// This process's name and arguments, each quoted for a shell.
std::vector<std::string> quoted_command_line() {
  const std::string command_line = read_all(*open_stream({.path = "/proc/self/cmdline"}));
  std::vector<std::string> words;
  for (Str rest = command_line; !rest.empty();)
    words.push_back(shell_quoted(ascii::take_until(rest, '\0')));
  // Out of a bundle, the loader and its two arguments come before the program.
  if (!client_bundle().empty()) words.erase(words.begin(), words.begin() + 3);
  return words;
}

// The arguments are in a script because Java would mangle bytes that its locale does not know.
// The name goes along, since a program such as htmltowords picks its job by that.
std::string launch_script(bool has_loader) {
  const std::vector<std::string> words = quoted_command_line();
  std::string script = std::format(R"(export {}="${{0%/*}}"; exec )", kBundleVariable);
  if (has_loader) script += R"("${0%/*}/loader" --library-path "${0%/*}" --argv0 )" + words[0];
  script += R"( "${0%/*}/program")";
  for (size_t i = 1; i < words.size(); ++i) script += ' ' + words[i];
  return script + std::format(" {}<&0 {}>&1 </dev/null >&2\n", kFromShim, kToShim);
}

}  // namespace

JobFiles recording_files(Channel& shim, const FolderFilter& filter, Manifest& manifest) {
  return {.list =
              [&, filter](const std::vector<std::string>& paths) {
                return manifest.listings.emplace_back(
                    list_input_files(paths, [&](const std::string& path, FileList& files) {
                      is_remote(path) ? expand_remote_path(shim, path, filter, files)
                                      : expand_local_path(path, filter, files);
                    }));
              },
          .read =
              [&](const InputFile& file) {
                return manifest.side_files.emplace_back(
                    is_remote(file.path) ? read_remote(shim, {file.path, 0, file.size})
                                         : read_all(*open_stream(file)));
              }};
}

std::vector<RemoteBytes> stage_documents(Channel& shim, const Plan& plan, const std::string& path,
                                         Progress& progress) {
  uint64_t total = 0;
  for (size_t i = 0; i < plan.documents.size(); ++i) {
    total += is_remote(plan.documents[i].path) ? 0 : plan.documents.size_of(i);
  }
  progress.begin("uploading", total);

  RemoteWriter upload(shim, path);
  std::map<std::string, RemoteBytes> uploaded;
  std::vector<RemoteBytes> places;
  for (size_t i = 0; i < plan.documents.size(); ++i) {
    const InputFile input = plan.documents[i];
    if (is_remote(input.path)) {
      places.push_back({input.path, 0, input.size});
      continue;
    }
    const auto [place, is_new] = uploaded.try_emplace(input.path, RemoteBytes{path, upload.size()});
    if (is_new) {
      for_each_piece(*open_stream(input), [&](Str piece) {
        upload.write(piece);
        progress.advance(piece.size());
      });
      place->second.size = upload.size() - place->second.offset;
    }
    places.push_back(place->second);
  }
  upload.close();
  return places;
}

void upload_bundle(Channel& shim, const Manifest& manifest, const std::string& path) {
  RemoteWriter zip(shim, path, RemoteWriter::Kind::zip);
  const auto files = program_files();
  for (const auto& [name, source] : files) {
    zip.begin_entry(name);
    for_each_piece(*open_stream({.path = source}), [&](Str piece) { zip.write(piece); });
  }
  zip.begin_entry("manifest");
  zip.write(serialize(manifest));
  zip.begin_entry("launch");
  zip.write(launch_script(files.contains("loader")));
  zip.close();
}

}  // namespace quern
