#include "hadoop/backend/run_stream.h"

#include "base/fail.h"
#include "base/serial.h"

namespace quern {

namespace {

// A run is the size of its header, the header, and its blocks end to end.
struct Header {
  size_t input = 0;
  Position position;
  std::vector<std::string> labels;
  std::vector<uint32_t> sizes;
};

void read_whole(ByteStream& stream, std::span<char> buffer) {
  if (stream.read(buffer) < buffer.size()) fail("intermediate data on the cluster is cut short");
}

}  // namespace

void write_run(const TaggedRun& tagged, std::span<const Block> blocks,
               std::function_ref<void(Str)> write) {
  if (blocks.empty()) return;
  Header header{tagged.input, tagged.run.position};
  for (const Block& block : blocks) {
    header.labels.push_back(block.label);
    header.sizes.push_back(block.size);
  }
  const std::string bytes = serialize(std::move(header));
  const uint64_t size = bytes.size();
  write({reinterpret_cast<const char*>(&size), sizeof size});
  write(bytes);
  for (const Block& block : blocks) write({tagged.run.memory.data() + block.offset, block.size});
}

std::optional<TaggedRun> read_run(ByteStream& stream) {
  uint64_t header_size = 0;
  const std::span<char> size_bytes(reinterpret_cast<char*>(&header_size), sizeof header_size);
  const size_t count = stream.read(size_bytes);
  if (count == 0) return std::nullopt;
  read_whole(stream, size_bytes.subspan(count));
  std::string bytes(header_size, '\0');
  read_whole(stream, bytes);
  auto header = deserialize<Header>(bytes);

  Run run{.position = header.position};
  uint64_t size = 0;
  for (size_t i = 0; i < header.sizes.size(); ++i) {
    run.blocks.push_back({std::move(header.labels[i]), size, header.sizes[i]});
    size += header.sizes[i];
  }
  run.memory = Buffer(size);
  read_whole(stream, {run.memory.data(), size});
  return TaggedRun{header.input, std::move(run)};
}

}  // namespace quern
