#include "storage/local_storage.h"

#include "runtime/runtime.h"
#include "storage/mapped_file.h"

namespace quern {

bool LocalStorage::expand_in_memory(const std::string& path, FileList& files) const {
  if (const auto file = in_memory_.find(path); file != in_memory_.end()) {
    files.add(path, file->second.size());
    return true;
  }
  bool is_folder = false;
  const std::string folder = with_final_slash(path);
  for (const auto& [name, bytes] : in_memory_) {
    if (!name.starts_with(folder)) continue;
    is_folder = true;
    if (filter_.includes(name.substr(name.rfind('/') + 1))) files.add(name, bytes.size());
  }
  return is_folder;
}

FileList LocalStorage::list(const std::vector<std::string>& paths) const {
  return list_input_files(paths, [&](const std::string& path, FileList& files) {
    if (!expand_in_memory(path, files)) expand_local_path(path, filter_, files, threads_);
  });
}

std::unique_ptr<ByteStream> LocalStorage::open(const InputFile& input) const {
  const auto file = in_memory_.find(input.path);
  return file != in_memory_.end() ? stream_of(source_of(file->second)) : open_stream(input);
}

std::unique_ptr<ByteSource> LocalStorage::open_for_ranges(const InputFile& input,
                                                          size_t most_resident) const {
  if (const auto file = in_memory_.find(input.path); file != in_memory_.end()) {
    return source_of(file->second);
  }
  // A mapping saves a copy, but without a signal handler a file that shrinks would end the process.
  if (!Runtime::current().owns_process) return open_source(input);
  return std::make_unique<MappedFile>(input, most_resident);
}

}  // namespace quern
