#include "plan/destination.h"

#include <unistd.h>

#include <algorithm>
#include <numeric>

#include "base/units.h"

namespace quern {

size_t default_parts(uint64_t bytes) { return std::min(bytes / (256 * kMiB) + 1, kMostParts); }

Destination::Destination(const Settings& settings)
    : framing_(framing_of(settings.format)), parts_(settings.output.empty() ? 1 : settings.parts) {
  if (!settings.output.empty()) folder_.emplace(settings.output, settings.overwrite);
}

void Destination::expect(const std::vector<uint64_t>& sizes) {
  const uint64_t total = std::reduce(sizes.begin(), sizes.end());
  if (parts_ == 0) parts_ = default_parts(total);
  uint64_t before = 0;
  for (const uint64_t size : sizes) {
    part_of_.push_back((before + size / 2) / (total / parts_ + 1));
    before += size;
  }
  if (!part_of_.empty()) part_of_.front() = 0;
}

void Destination::move_to_part(size_t part) {
  for (; parts_begun_ <= part; ++parts_begun_) {
    if (file_) file_->sync();
    file_ = folder_ ? folder_->create_part() : File::duplicate(STDOUT_FILENO, "standard output");
    if (parts_begun_ == 0) file_->write(framing_.opening);
  }
}

void Destination::write(size_t partition, Str text) {
  move_to_part(part_of_[partition]);
  if (!std::exchange(has_rows_, true)) text.remove_prefix(framing_.separator.size());
  file_.value().write(text);
}

void Destination::commit() {
  move_to_part(parts_ - 1);
  file_.value().write(framing_.closing);
  if (!folder_) return;
  file_.value().sync();
  folder_->commit();
}

}  // namespace quern
