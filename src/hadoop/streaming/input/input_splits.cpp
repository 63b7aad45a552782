#include <algorithm>
#include <format>

#include "base/ascii.h"
#include "base/fail.h"
#include "base/units.h"
#include "codecs/decompress.h"
#include "hadoop/streaming/input/input_format.h"
#include "hadoop/streaming/java_text.h"
#include "os/file.h"

namespace quern::streaming {
namespace {

using Kind = InputFormat::Kind;

// Enough splits for all cores, yet a small file is one. The number of threads has no say, since a
// job's result may depend on its splits.
constexpr uint64_t kUsualSplits = 16;
constexpr uint64_t kSmallestUsualSplit = 4 * kMiB;

uint64_t split_size(const std::vector<InputFile>& files, const InputFormat& format) {
  uint64_t total = 0;
  for (const InputFile& file : files) total += file.size;
  const uint64_t goal = format.wanted_maps > 0
                            ? total / format.wanted_maps
                            : std::max(total / kUsualSplits, kSmallestUsualSplit);
  return std::max(format.least_split_size, std::min(goal, format.block_size));
}

// In "%%%" the delimiter "%%" can be found only by reading from the start.
bool overlaps_itself(Str delimiter) {
  for (size_t shift = 1; shift < delimiter.size(); ++shift) {
    if (delimiter.starts_with(delimiter.substr(shift))) return true;
  }
  return false;
}

// Finds where records end, in a file that is read forwards.
class RecordEnds {
 public:
  RecordEnds(const InputFile& input, Str delimiter)
      : size_(input.size), file_(File::open(input.path)), delimiter_(delimiter) {}

  // The start of the first record after that which holds `offset`, or the size of the file.
  uint64_t after(uint64_t offset) {
    const size_t longest_end = delimiter_.empty() ? 2 : delimiter_.size();
    if (!delimiter_.empty()) offset -= std::min(offset, longest_end - 1);
    for (; offset < size_; ++offset) {
      const Str bytes = peek(offset, longest_end);
      const size_t end = !delimiter_.empty() ? (bytes == delimiter_ ? longest_end : 0)
                         : bytes == "\r\n"   ? 2
                                             : bytes.starts_with('\n') || bytes.starts_with('\r');
      if (end > 0) return std::min(offset + end, size_);
    }
    return size_;
  }

 private:
  Str peek(uint64_t offset, size_t count) {
    if (offset < window_offset_ || offset + count > window_offset_ + window_.size()) {
      window_offset_ = offset;
      window_.resize(count + 16 * kKiB);
      window_.resize(file_.read_at(offset, window_));
    }
    return Str(window_).substr(offset - window_offset_, count);
  }

  uint64_t size_;
  File file_;
  Str delimiter_;
  std::string window_;
  uint64_t window_offset_ = 0;
};

void cut_by_size(const InputFile& file, Str delimiter, uint64_t size, std::vector<Piece>& pieces) {
  const auto is_last = [&](uint64_t start) { return file.size - start <= size + size / 10; };
  uint64_t start = 0;
  uint64_t begin = 0;
  if (!is_last(0) && !hadoop_decompresses(file.path) && !overlaps_itself(delimiter)) {
    for (RecordEnds ends(file, delimiter); !is_last(start); start += size) {
      const uint64_t end = begin > start + size ? begin : ends.after(start + size);
      pieces.push_back({&file, start, size, std::exchange(begin, end), end});
    }
  }
  pieces.push_back({&file, start, file.size - start, begin, file.size});
}

void cut_by_lines(const InputFile& file, const InputFormat& format, std::vector<Piece>& pieces) {
  if (hadoop_decompresses(file.path) || !format.delimiter.empty()) {
    fail("NLineInputFormat cannot cut {}: it takes plain files and ordinary line ends", file.path);
  }
  RecordEnds ends(file, "");
  for (uint64_t begin = 0, end = 0; begin < file.size; begin = end) {
    for (uint64_t i = 0; i < format.lines_per_map && end < file.size; ++i) end = ends.after(end);
    const uint64_t start = begin == 0 ? 0 : begin - 1;
    pieces.push_back({&file, start, end - 1 - start, begin, end});
  }
}

void check_suffix(const std::string& path, Console& console) {
  if (is_compressed(path) && !hadoop_decompresses(path)) {
    console.warn(
        std::format("Hadoop does not decompress {}, so the mapper gets it as it is", path));
  }
}

}  // namespace

bool hadoop_decompresses(Str path) {
  const Str suffix = path.substr(std::min(path.rfind('.'), path.size()));
  return std::ranges::any_of(std::array{".gz", ".bz2", ".deflate", ".zst", ".lz4", ".snappy"},
                             [&](Str known) { return ascii::equals(known, suffix); });
}

std::vector<Split> make_splits(const std::vector<InputFile>& files, const InputFormat& format,
                               Console& console) {
  const bool combines = format.kind == Kind::combined;
  const uint64_t size =
      combines && format.combined_size > 0 ? format.combined_size : split_size(files, format);
  std::vector<Piece> pieces;
  for (const InputFile& file : files) {
    check_suffix(file.path, console);
    if (format.kind == Kind::n_lines) {
      cut_by_lines(file, format, pieces);
    } else {
      cut_by_size(file, format.delimiter, size, pieces);
    }
  }

  std::vector<Split> splits;
  for (const Piece& piece : pieces) {
    if (!combines || splits.empty() || splits.back().size >= size) {
      splits.push_back({.place = splits.size()});
    }
    splits.back().pieces.push_back(piece);
    splits.back().size += piece.length;
  }
  std::ranges::sort(splits, [](const Split& a, const Split& b) {
    return a.size != b.size ? a.size > b.size : a.place < b.place;
  });
  return splits;
}

}  // namespace quern::streaming
