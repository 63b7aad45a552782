#include "hadoop/backend/remote_files.h"

#include <algorithm>

namespace quern {
namespace {

std::vector<RemoteEntry> entries_in(const Channel::Message& reply) {
  std::vector<RemoteEntry> entries;
  for (size_t i = 0; i < reply.size(); i += 3) {
    entries.push_back({reply[i], reply.at(i + 1) == "true", std::stoull(reply.at(i + 2))});
  }
  return entries;
}

class RemoteSource : public ByteSource {
 public:
  RemoteSource(Channel& shim, RemoteBytes bytes) : shim_(shim), bytes_(std::move(bytes)) {}

  uint64_t size() const override { return bytes_.size; }
  void read_at(uint64_t offset, std::span<char> buffer) override {
    for (size_t done = 0; done < buffer.size(); done += kLargestPiece) {
      const size_t count = std::min(buffer.size() - done, kLargestPiece);
      const auto reply =
          shim_.ask({"read", bytes_.path, std::to_string(bytes_.offset + offset + done),
                     std::to_string(count)});
      reply.at(0).copy(&buffer[done], count);
    }
  }

 private:
  Channel& shim_;
  RemoteBytes bytes_;
};

}  // namespace

std::optional<RemoteEntry> remote_status(Channel& shim, const std::string& path) {
  const auto found = entries_in(shim.ask({"status", path}));
  return found.empty() ? std::nullopt : std::optional(found[0]);
}

std::vector<RemoteEntry> list_remote(Channel& shim, const std::string& folder) {
  return entries_in(shim.ask({"list", folder}));
}

std::vector<RemoteEntry> glob_remote(Channel& shim, const std::string& pattern) {
  return entries_in(shim.ask({"glob", pattern}));
}

std::unique_ptr<ByteSource> remote_source(Channel& shim, RemoteBytes bytes) {
  return std::make_unique<RemoteSource>(shim, std::move(bytes));
}

std::unique_ptr<ByteStream> open_remote(Channel& shim, RemoteBytes bytes) {
  return stream_of(remote_source(shim, std::move(bytes)));
}

std::string read_remote(Channel& shim, const RemoteBytes& bytes) {
  std::string all(bytes.size, '\0');
  RemoteSource(shim, bytes).read_at(0, all);
  return all;
}

RemoteWriter::RemoteWriter(Channel& shim, std::string path, Kind kind)
    : shim_(shim), path_(std::move(path)) {
  shim_.ask({kind == Kind::zip ? "create-zip" : "create", path_});
}

void RemoteWriter::begin_entry(Str name) {
  flush();
  shim_.ask({"begin-entry", path_, name});
}

void RemoteWriter::write(Str bytes) {
  size_ += bytes.size();
  while (!bytes.empty()) {
    const Str piece = bytes.substr(0, kLargestPiece - pending_.size());
    pending_ += piece;
    bytes.remove_prefix(piece.size());
    if (pending_.size() == kLargestPiece) flush();
  }
}

void RemoteWriter::flush() {
  if (!pending_.empty()) shim_.ask({"write", path_, pending_});
  pending_.clear();
}

void RemoteWriter::close() {
  flush();
  shim_.ask({"close", path_});
}

}  // namespace quern
