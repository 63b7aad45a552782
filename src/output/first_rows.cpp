#include "output/first_rows.h"

#include <format>

#include "base/join.h"

namespace quern {
namespace {

// More bytes than the characters that are shown can take.
constexpr size_t kKeptBytes = 4 * (kLongestSampledCell + 1);

}  // namespace

bool RowSampler::has_room() const {
  return rows_.size() < kSampledRows && (depth_ == 0 || row_.back().size() < kKeptBytes);
}

void RowSampler::add(Str value) {
  if (!has_room()) return;
  if (depth_ == 0) row_.emplace_back();
  if (depth_ > 0 && !std::exchange(list_is_empty_, false)) row_.back() += ", ";
  row_.back() += value.substr(0, kKeptBytes);
}

std::string RowSampler::text_of(Document value) const {
  return value.index < documents_.size() ? documents_[value.index].name
                                         : std::format("document {}", value.index);
}

std::string RowSampler::text_of(Place value) const {
  return (documents_.size() == 1 ? "" : text_of(value.document) + ':') + text_of(value.line);
}

void RowSampler::text(Str value) {
  if (next_ != nullptr) next_->text(value);
  add(value);
}

void RowSampler::raw(Str value) {
  if (next_ != nullptr) next_->raw(value);
  add(value);
}

void RowSampler::negative(uint64_t magnitude) {
  if (next_ != nullptr) next_->negative(magnitude);
  if (has_room()) add('-' + text_of(magnitude));
}

void RowSampler::missing() {
  if (next_ != nullptr) next_->missing();
  add("");
}

void RowSampler::begin_list() {
  if (next_ != nullptr) next_->begin_list();
  add(depth_ == 0 ? "" : "(");
  ++depth_;
  list_is_empty_ = true;
}

void RowSampler::end_list() {
  if (next_ != nullptr) next_->end_list();
  if (depth_ > 1 && has_room()) row_.back() += ')';
  --depth_;
  list_is_empty_ = false;
}

void RowSampler::end_row() {
  if (next_ != nullptr) next_->end_row();
  if (has_room()) rows_.push_back(std::exchange(row_, {}));
}

std::string key_text(const FileList& documents, detail::KeyWriter write_key, Str key) {
  RowSampler sampler(documents, nullptr);
  write_key(sampler, detail::PaddedString(key).view());
  sampler.end_row();
  return join(sampler.take().at(0), ", ");
}

void FirstRows::add(size_t partition, std::vector<SampledRow> rows) {
  if (rows.empty()) return;
  const std::lock_guard lock(mutex_);
  partitions_[partition] = std::move(rows);
  if (partitions_.size() > kSampledRows) partitions_.erase(std::prev(partitions_.end()));
}

std::vector<SampledRow> FirstRows::rows() const {
  std::vector<SampledRow> all;
  for (const auto& [partition, rows] : partitions_) all.insert(all.end(), rows.begin(), rows.end());
  all.resize(std::min(all.size(), kSampledRows));
  return all;
}

}  // namespace quern
