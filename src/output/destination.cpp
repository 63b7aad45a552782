#include "output/destination.h"

#include <unistd.h>

#include "output/database_sink.h"
#include "output/result_encoder.h"
#include "output/result_folder.h"

namespace quern {
namespace {

class StandardOutput : public Destination {
 public:
  bool may_reach_terminal() const override {
    return isatty(file_.descriptor()) != 0 || S_ISFIFO(file_.status().st_mode);
  }
  void begin(const Output& /*output*/) override {}
  void write(size_t /*part*/, Str bytes) override { file_.write(bytes); }
  void end(size_t /*parts*/) override {}
  void commit() override { file_.close(); }

 private:
  File file_ = File::duplicate(STDOUT_FILENO, "standard output");
};

class PartFiles : public Destination {
 public:
  explicit PartFiles(const Options& options) : folder_(options.output, options.overwrite) {}

  void begin(const Output& output) override {
    subfolder_ = output.name;
    parts_begun_ = 0;
    if (!subfolder_.empty()) folder_.create_subfolder(subfolder_);
  }

  void write(size_t part, Str bytes) override {
    while (parts_begun_ <= part) {
      finish_part();
      part_ = folder_.create_part(subfolder_, parts_begun_++);
    }
    part_.value().write(bytes);
  }

  void end(size_t parts) override {
    write(parts - 1, "");
    finish_part();
  }

  void commit() override { folder_.commit(); }

 private:
  void finish_part() {
    if (!part_) return;
    part_->sync();
    part_->close();
    part_.reset();
  }

  ResultFolder folder_;
  std::string subfolder_;
  std::optional<File> part_;
  size_t parts_begun_ = 0;
};

class TypedRows : public Destination, public detail::BatchSink {
 public:
  explicit TypedRows(std::shared_ptr<Sink> sink) : sink_(std::move(sink)) {}

  void begin(const Output& output) override {
    sink_->begin({output.name, output.table.columns, output.table.key_columns});
  }
  void write(size_t /*part*/, Str bytes) override { decoder_.decode(bytes, *this); }
  void end(size_t /*parts*/) override {}
  void commit() override { sink_->commit(); }

  void push(Batch batch) override {
    for (const Record& row : batch) sink_->write(detail::decode_value<Cells>(row.value()));
  }

 private:
  std::shared_ptr<Sink> sink_;
  RecordDecoder decoder_;
};

class PlainRecords : public Destination {
 public:
  explicit PlainRecords(detail::BatchSink& records) : records_(records) {}

  void begin(const Output& /*output*/) override {}
  void write(size_t /*part*/, Str bytes) override { decoder_.decode(bytes, records_); }
  void end(size_t /*parts*/) override {}
  void commit() override {}

 private:
  detail::BatchSink& records_;
  RecordDecoder decoder_;
};

}  // namespace

std::unique_ptr<Destination> open_destination(const Plan& plan, const OutputSettings& settings) {
  if (settings.records != nullptr) return std::make_unique<PlainRecords>(*settings.records);
  if (settings.sink != nullptr) {
    const std::shared_ptr<Sink> borrowed(std::shared_ptr<void>(), settings.sink);
    return std::make_unique<TypedRows>(borrowed);
  }
  refuse_remote(settings.output);
  if (settings.format == Format::sqlite) {
    return std::make_unique<TypedRows>(std::make_shared<DatabaseSink>(settings));
  }
  if (!settings.output.empty()) return std::make_unique<PartFiles>(settings);
  if (plan.outputs.size() > 1)
    fail<UsageError>("the job has several results; name a folder for them with -o");
  return std::make_unique<StandardOutput>();
}

}  // namespace quern
