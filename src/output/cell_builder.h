#pragma once

#include <quern/cell.h>

#include "output/row_format.h"

namespace quern {

// Gathers each row as Cells, and passes it on. A row is held whole, so it has the limit of a
// record.
class CellBuilder final : public RowFormatter {
 public:
  enum class Lists : uint8_t { as_cells, as_json };

  CellBuilder(std::function<void(const Cells&)> take_row, const FileList& documents, Lists lists);

  void text(Str value) override;
  void negative(uint64_t magnitude) override;
  void fraction(float value) override;
  void fraction(double value) override;
  void fraction(Decimal value) override;
  void missing() override;
  void boolean(bool value) override;
  void date(Date value) override;
  void timestamp(Timestamp value) override;
  void scalars(std::span<const uint64_t> values) override;
  void scalars(std::span<const Document> values) override;
  void scalars(std::span<const Place> values) override;
  void begin_list() override;
  void end_list() override;
  void end_row() override;
  uint64_t flush() override { return std::exchange(rows_, 0); }

 private:
  bool is_in_json() const { return json_ && depth_ > 0; }
  void add(Cell cell);
  void count_bytes(size_t bytes);

  std::function<void(const Cells&)> take_row_;
  const FileList& documents_;
  std::vector<Cells> open_{1};  // the row, and the lists in it that have not ended
  size_t depth_ = 0;
  size_t row_bytes_ = 0;
  uint64_t rows_ = 0;
  std::string json_text_;
  std::unique_ptr<RowFormatter> json_;  // null unless lists are JSON
};

}  // namespace quern
