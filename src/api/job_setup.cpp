#include "api/job_setup.h"

#include <algorithm>

#include "base/fail.h"
#include "base/units.h"
#include "plan/stream_reader.h"

namespace quern {

JobSetup::JobSetup(const CommandLine& line, JobFiles files, const BadRecords& bad_records)
    : line_(&line),
      files_(std::move(files)),
      plan_{.top = line.top.value_or(0),
            .counters = {{"bad records skipped", bad_records.skipped()}}},
      bad_records_(bad_records) {}

std::vector<std::string> JobSetup::ask(const Parameter& parameter) {
  if (line_ == nullptr) {
    if (!std::ranges::contains(parameters_, parameter.names, &Parameter::names)) {
      parameters_.push_back(parameter);
    }
    return {};
  }
  const auto given = line_->given.find(parameter.names);
  if (given == line_->given.end()) {
    fail("the job asks for {} only sometimes; it must ask for the same parameters every time",
         parameter.names);
  }
  return given->second;
}

void JobSetup::default_top(uint64_t rows) {
  if (line_ != nullptr) plan_.top = line_->top.value_or(rows);
}

RowOptions JobSetup::row_options() const {
  if (line_ == nullptr) return {};
  const bool offers_columns = std::ranges::any_of(line_->given, [](const auto& given) {
    return std::ranges::contains(Parameter{.names = given.first}.each_name(), Str("--columns"));
  });
  return {line_->quotes, offers_columns};
}

detail::TextSource JobSetup::add_source(const std::vector<std::string>& paths,
                                        const ReadOptions& options) {
  FileList files;
  if (line_ != nullptr) files = files_.list(paths);
  if (options.sort_by_name) {  // the names are the paths, less a start that they share
    files.sort_from(0);
    files.drop_repeats();
  }
  const auto first = static_cast<uint32_t>(plan_.documents.size());
  plan_.documents.append(std::move(files));
  return {first, static_cast<uint32_t>(plan_.documents.size()), options.content};
}

Text JobSetup::read_side_file(const std::string& path) {
  SideFile& side = side_files_.emplace_back();
  if (line_ != nullptr && !path.empty()) {
    const FileList found = files_.list({path});
    if (found.size() != 1 || !found[0].trail.empty()) {
      fail("{} is a folder or several files, but one file is needed", path);
    }
    side.input = found[0];
    auto text = decode(stream_of(files_.read(side.input)), side.input, {line_->settings.encoding});
    StreamReader reader(std::move(text), side.input, {}, side.source, bad_records_, {});
    Buffer buffer;
    while (auto piece = reader.next(buffer, kMiB)) side.text += piece->lines().good_lines();
  }
  side.origin = std::make_unique<Chunk>(side.text, Chunk::Edges{.ends_document = true},
                                        Chunk::Origin{side.input, {}, side.source, bad_records_},
                                        [] { return 0; });
  return side.origin->text(side.text);
}

}  // namespace quern
