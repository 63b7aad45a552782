#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "hadoop/backend/channel.h"
#include "storage/byte_source.h"

// Files on Hadoop's file systems, reached through the shim.

namespace quern {

// A file, or a range of one.
struct RemoteBytes {
  std::string path;
  uint64_t offset = 0;
  uint64_t size = 0;

  RemoteBytes part(uint64_t from, uint64_t count) const { return {path, offset + from, count}; }
};

struct RemoteEntry {
  std::string path;  // in full
  bool is_folder = false;
  uint64_t size = 0;

  std::string name() const { return path.substr(path.rfind('/') + 1); }
  RemoteBytes bytes() const { return {path, 0, size}; }
};

std::optional<RemoteEntry> remote_status(Channel& shim, const std::string& path);
std::vector<RemoteEntry> list_remote(Channel& shim, const std::string& folder);

std::vector<RemoteEntry> glob_remote(Channel& shim, const std::string& pattern);

std::unique_ptr<ByteSource> remote_source(Channel& shim, RemoteBytes bytes);
std::unique_ptr<ByteStream> open_remote(Channel& shim, RemoteBytes bytes);
std::string read_remote(Channel& shim, const RemoteBytes& bytes);

// The most that one request carries.
inline constexpr size_t kLargestPiece = size_t{1} << 20;

class RemoteWriter {
 public:
  enum class Kind : uint8_t { file, zip };

  RemoteWriter(Channel& shim, std::string path, Kind kind = Kind::file);

  // For a zip file: what is written next goes into this entry.
  void begin_entry(Str name);

  void write(Str bytes);
  void close();

  const std::string& path() const { return path_; }
  uint64_t size() const { return size_; }

 private:
  void flush();

  Channel& shim_;
  std::string path_;
  std::string pending_;
  uint64_t size_ = 0;
};

}  // namespace quern
