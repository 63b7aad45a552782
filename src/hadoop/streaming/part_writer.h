#pragma once

#include <filesystem>
#include <optional>

#include "codecs/compress.h"
#include "hadoop/streaming/keys/pairs.h"
#include "os/file.h"

namespace quern::streaming {

struct OutputFormat {
  LineFormat line;
  OutputCodec codec = OutputCodec::none;
  bool is_lazy = false;  // no file without a pair
  bool discards = false;
};

// Writes a task's part file.
class PartWriter : public PairSink {
 public:
  PartWriter(const OutputFormat& format, const std::filesystem::path& folder, size_t number);

  void push(Pairs pairs) override;

  // The file is then on disk. Returns the number of pairs.
  uint64_t finish();

 private:
  void write_lines();
  void store(Str bytes);

  const OutputFormat& format_;
  std::string path_;
  std::optional<File> file_;
  std::unique_ptr<Compressor> compressor_;
  ByteLog lines_;
  uint64_t pairs_ = 0;
  uint64_t unsynced_bytes_ = 0;
};

}  // namespace quern::streaming
