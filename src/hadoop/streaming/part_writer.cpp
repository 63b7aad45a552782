#include "hadoop/streaming/part_writer.h"

#include <fcntl.h>

#include "base/units.h"
#include "output/result_folder.h"

namespace quern::streaming {

PartWriter::PartWriter(const OutputFormat& format, const std::filesystem::path& folder,
                       size_t number)
    : format_(format),
      path_(folder / part_name(number).append(suffix_of(format.codec))),
      compressor_(make_compressor(format.codec, [this](Str bytes) { store(bytes); })) {}

void PartWriter::push(Pairs pairs) {
  if (format_.discards) return;
  pairs_ += pairs.size();
  append_lines(pairs, format_.line, lines_);
  if (lines_.size() >= 256 * kKiB) write_lines();
}

uint64_t PartWriter::finish() {
  if (format_.discards || (format_.is_lazy && pairs_ == 0)) return 0;
  write_lines();
  compressor_->finish();
  if (file_) file_->sync();
  return pairs_;
}

void PartWriter::write_lines() {
  compressor_->write({lines_.data(), lines_.size()});
  lines_.clear();
}

void PartWriter::store(Str bytes) {
  if (!file_) file_ = File::create(path_);
  file_->write(bytes);
  // The disk works meanwhile, so little is left to wait for at the end.
  unsynced_bytes_ += bytes.size();
  if (unsynced_bytes_ < 8 * kMiB) return;
  sync_file_range(file_->descriptor(), 0, 0, SYNC_FILE_RANGE_WRITE);
  unsynced_bytes_ = 0;
}

}  // namespace quern::streaming
