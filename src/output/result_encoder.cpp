#include "output/result_encoder.h"

#include "output/cell_builder.h"
#include "shuffle/run.h"

namespace quern {
namespace {

// A frame is its size, and then entries as in a block of a run.
using FrameSize = uint64_t;
constexpr size_t kUsualFrame = 256 * kKiB;

}  // namespace

ResultEncoder::ResultEncoder(const Output& output, const FileList& documents,
                             const OutputSettings& settings, size_t memory,
                             std::function<void(Str)> write)
    : write_(std::move(write)),
      formatter_(make_formatter(output, documents, settings, memory)),
      sampler_(documents, formatter_.get()) {
  if (!formatter_) return;
  cells_ = settings.report.empty() ? output.table.rows(*formatter_) : output.table.rows(sampler_);
}

std::unique_ptr<RowFormatter> ResultEncoder::make_formatter(const Output& output,
                                                            const FileList& documents,
                                                            const OutputSettings& settings,
                                                            size_t memory) {
  if (settings.records != nullptr) return nullptr;
  if (!settings.takes_cells())
    return make_row_formatter(settings.format, output.table, documents, memory, write_);
  const auto add_row = [this](const Cells& row) {
    detail::encode_value(row, encoded_row_);
    const auto size = static_cast<uint32_t>(encoded_row_.size());
    add_to_frame({encoded_row_.append(PaddedStr::kPadding, '\0').data(), 0, size});
  };
  using Lists = CellBuilder::Lists;
  return std::make_unique<CellBuilder>(add_row, documents,
                                       settings.sink != nullptr ? Lists::as_cells : Lists::as_json);
}

void ResultEncoder::push(Batch batch) {
  if (cells_) return cells_->push(batch);
  for (const Record& record : batch) add_to_frame(record);
}

void ResultEncoder::add_to_frame(const Record& record) {
  char* out = frame_.reserve(sizeof(FrameSize) + entry_size(record));
  if (frame_.size() == 0) out += sizeof(FrameSize);
  frame_.set_end(put_entry(out, record));
  if (frame_.size() >= kUsualFrame) write_frame();
}

void ResultEncoder::write_frame() {
  const FrameSize size = frame_.size();
  if (size == 0) return;
  std::memcpy(frame_.data(), &size, sizeof size);
  write_({frame_.data(), size});
  frame_.clear();
}

ResultEncoder::Rows ResultEncoder::flush() {
  if (cells_) cells_->flush();
  write_frame();
  return {formatter_ ? formatter_->flush() : 0, sampler_.take()};
}

void RecordDecoder::decode(Str bytes, BatchSink& sink) {
  unread_.set_end(detail::put_bytes(unread_.reserve(bytes.size()), bytes));
  Str rest(unread_.data(), unread_.size());
  std::array<Record, kBatchSize> batch;
  while (rest.size() >= sizeof(FrameSize) && rest.size() >= detail::load<FrameSize>(rest.data())) {
    const char* in = rest.data() + sizeof(FrameSize);
    rest.remove_prefix(detail::load<FrameSize>(rest.data()));
    while (in != rest.data()) sink.push(take_entries(in, rest.data(), batch));
  }
  if (rest.size() < unread_.size())
    unread_.set_end(std::copy(rest.begin(), rest.end(), unread_.data()));
}

}  // namespace quern
