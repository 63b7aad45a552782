#pragma once

#include <quern/detail/feed.h>

#include <algorithm>
#include <string>
#include <vector>

#include "base/units.h"
#include "input/bad_records.h"
#include "input/mapper.h"
#include "storage/file_list.h"

namespace quern {

// A page is held whole, so one over a limit is a bad record. The limit is lower for a page that is
// unpacked from few bytes, so that a small file cannot claim much memory.
struct PageLimit {
  static constexpr size_t kLowest = 4 * kMiB;
  static constexpr size_t kHighest = 32 * kMiB;
  static constexpr size_t kExpansion = 200;

  static PageLimit unpacked_from(uint64_t size) {
    return {std::clamp(size * kExpansion, kLowest, kHighest)};
  }
  std::string fault() const;

  size_t bytes = kHighest;
};

// A page as it is stored, or a bad record.
struct StoredPage {
  enum class Kind : uint8_t {
    file,
    http_response,  // the header, then the body
    html,
    text,
  };

  Kind kind = Kind::file;
  size_t size = 0;
  uint64_t offset = 0;  // of its record, in the decompressed file
  std::string warc_header;
  std::string fault;
};

// The file that pages come from, and how to read it.
struct PageOrigin {
  const InputFile& input;
  Document document;
  const std::string& encoding;  // that the user gave, if any
  const detail::PageCounters& counters;
  const BadRecords& bad_records;
  bool is_compressed = false;
};

// Whole pages of one file, on their way to a feed. All decoding waits for `map`, which many threads
// can run at once.
class PageChunk {
 public:
  // `bytes` holds the pages end to end.
  PageChunk(const PageOrigin& origin, std::vector<StoredPage> pages, Str bytes)
      : origin_(origin), pages_(std::move(pages)), bytes_(bytes) {}

  size_t size() const { return bytes_.size(); }
  void map(Mapper& mapper) const;

 private:
  PageOrigin origin_;
  std::vector<StoredPage> pages_;
  Str bytes_;
};

}  // namespace quern
