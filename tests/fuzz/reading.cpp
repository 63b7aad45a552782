#include "fuzz/reading.h"

#include <gtest/gtest.h>

#include "api/job_setup.h"
#include "exec/pipeline.h"
#include "input/piece_reader.h"
#include "runtime/page_pool.h"

namespace quern::test {
namespace {

struct KeyList : BatchSink {
  void push(Batch batch) override {
    for (const Record& record : batch) keys.emplace_back(record.key());
  }

  std::vector<std::string> keys;
};

Reading read_in_pieces(const JobFunction& function, const std::string& file_name, Str bytes,
                       Quotes quotes, size_t piece_size) {
  Reading reading;
  BadRecords bad_records(true);
  bad_records.list_with([&](Str line) { reading.skipped += line; });
  const auto list = [&](const auto& /*paths*/) {
    return list_input_files({file_name}, [&](const std::string& path, FileList& files) {
      files.add(path, bytes.size());
    });
  };
  const Options options{.quotes = quotes};
  JobSetup setup(options, nullptr, {list}, bad_records);
  Job job(setup);
  function(job);
  const Feed& feed = setup.plan().stages.at(0).feeds.at(0);
  const InputFile input = setup.plan().documents[0];
  KeyList sink;
  try {
    Pipeline pipeline(feed, sink);
    const std::string encoding;
    const auto reader =
        read_document(stream_of(std::string(bytes)), input, {}, *feed.text, encoding, bad_records);
    Buffer buffer;
    while (auto piece = reader->next(buffer, piece_size)) piece->map(pipeline, *feed.text);
    reading.keys = std::move(sink.keys);
  } catch (const Error& error) {
    reading.error = error.what();
    return reading;
  }
  try {
    setup.plan().check_surveys();
  } catch (const Error& error) {
    reading.verdict = error.what();
  }
  return reading;
}

}  // namespace

Reading read_however_cut(const JobFunction& function, const std::string& file_name, Str bytes,
                         Quotes quotes) {
  page_pool().limit(kMiB);
  Reading whole = read_in_pieces(function, file_name, bytes, quotes, 64 * kKiB);
  const Reading cut = read_in_pieces(function, file_name, bytes, quotes, 1 + bytes.size() % 97);
  EXPECT_EQ(cut.error, whole.error);
  EXPECT_EQ(cut.verdict, whole.verdict);
  EXPECT_EQ(cut.keys, whole.keys);
  EXPECT_EQ(cut.skipped, whole.skipped);
  return whole;
}

}  // namespace quern::test
