#pragma once

#include "output/first_rows.h"
#include "output/output_settings.h"
#include "output/row_format.h"
#include "plan/plan.h"
#include "runtime/buffer.h"

namespace quern {

// Turns the records of a result into the bytes that a Destination takes, for one thread. Those are
// rows of text, or else frames of records: the result's own, or one for each row with its Cells.
class ResultEncoder : public detail::BatchSink {
 public:
  struct Rows {
    uint64_t count = 0;
    std::vector<SampledRow> first;  // for a report
  };

  // `write` gets the bytes in pieces. `memory` is the thread's share.
  ResultEncoder(const Output& output, const FileList& documents, const OutputSettings& settings,
                size_t memory, std::function<void(Str)> write);

  void push(detail::Batch batch) override;

  // Passes on what it still holds, and tells of the rows since the last call.
  Rows flush();

 private:
  std::unique_ptr<RowFormatter> make_formatter(const Output& output, const FileList& documents,
                                               const OutputSettings& settings, size_t memory);
  void add_to_frame(const detail::Record& record);
  void write_frame();

  std::function<void(Str)> write_;
  std::unique_ptr<RowFormatter>
      formatter_;  // these two are null if records are passed on as they are
  std::unique_ptr<detail::RecordOperator> cells_;
  RowSampler sampler_;
  std::string encoded_row_;
  ByteLog frame_;
};

// Reads back the frames of ResultEncoders.
class RecordDecoder {
 public:
  // `bytes` may end anywhere.
  void decode(Str bytes, detail::BatchSink& sink);

 private:
  ByteLog unread_;
};

}  // namespace quern
