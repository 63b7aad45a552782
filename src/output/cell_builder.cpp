#include "output/cell_builder.h"

#include <charconv>
#include <format>

#include "runtime/record_limit.h"

namespace quern {

CellBuilder::CellBuilder(std::function<void(const Cells&)> take_row, const FileList& documents,
                         Lists lists)
    : take_row_(std::move(take_row)), documents_(documents) {
  if (lists == Lists::as_cells) return;
  json_ = make_json_formatter(documents, [this](Str piece) {
    count_bytes(piece.size());
    json_text_ += piece;
  });
}

void CellBuilder::count_bytes(size_t bytes) {
  row_bytes_ += bytes;
  if (row_bytes_ > longest_record()) throw RecordTooLong("the result", "row");
}

void CellBuilder::add(Cell cell) {
  if (is_in_json()) return detail::write_cell(*json_, cell);
  count_bytes(sizeof cell);
  open_.back().push_back(std::move(cell));
}

void CellBuilder::text(Str value) {
  if (is_in_json()) return json_->text(value);
  count_bytes(value.size());
  add(value);
}

void CellBuilder::negative(uint64_t magnitude) { add(static_cast<int64_t>(0 - magnitude)); }

// By way of its shortest decimal, so that 0.1f becomes 0.1.
void CellBuilder::fraction(float value) {
  const std::string digits = std::format("{}", value);
  double widened = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), widened);
  add(widened);
}

void CellBuilder::fraction(double value) { add(value); }
void CellBuilder::fraction(Decimal value) { add(value); }
void CellBuilder::missing() { add({}); }
void CellBuilder::boolean(bool value) { add(value); }
void CellBuilder::date(Date value) { add(value); }
void CellBuilder::timestamp(Timestamp value) { add(value); }

void CellBuilder::scalars(std::span<const uint64_t> values) {
  if (is_in_json()) return json_->scalars(values);
  for (const uint64_t value : values) add(value);
}

void CellBuilder::scalars(std::span<const Document> values) {
  if (is_in_json()) return json_->scalars(values);
  for (const Document value : values) text(documents_[value.index].name);
}

void CellBuilder::scalars(std::span<const Place> values) {
  if (is_in_json()) return json_->scalars(values);
  for (const auto [document, line] : values) {
    documents_.size() == 1 ? add(line)
                           : text(std::format("{}:{}", documents_[document.index].name, line));
  }
}

void CellBuilder::begin_list() {
  ++depth_;
  if (json_) return json_->begin_list();
  open_.emplace_back();
}

void CellBuilder::end_list() {
  --depth_;
  if (!json_) {
    Cell list(std::move(open_.back()));
    open_.pop_back();
    return add(std::move(list));
  }
  json_->end_list();
  if (depth_ > 0) return;
  json_->end_row();
  json_->flush();
  add(std::exchange(json_text_, {}));
}

void CellBuilder::end_row() {
  take_row_(open_.front());
  ++rows_;
  open_.front().clear();
  row_bytes_ = 0;
}

}  // namespace quern
