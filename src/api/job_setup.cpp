#include "api/job_setup.h"

#include <algorithm>

#include "base/fail.h"
#include "base/units.h"
#include "input/stream_reader.h"

namespace quern {

JobSetup::JobSetup(const Options& options, const GivenWords* given, JobFiles files,
                   const BadRecords& bad_records)
    : options_(&options),
      given_(given),
      files_(std::move(files)),
      plan_{.top = options.top.value_or(0),
            .counters = {{"bad records skipped", bad_records.skipped()}}},
      bad_records_(bad_records) {}

std::vector<std::string> JobSetup::ask(const Parameter& parameter) {
  if (given_ == nullptr) {
    if (!parameter.is_positional()) return {};
    fail<UsageError>("{} is required; give it in Options::arguments", parameter.names);
  }
  if (!std::ranges::contains(parameters_, parameter.names, &Parameter::names))
    parameters_.push_back(parameter);
  if (const auto given = given_->find(parameter.names); given != given_->end())
    return given->second;
  if (is_dry_run()) return {};
  fail("the job asks for {} only sometimes; it must ask for the same parameters every time",
       parameter.names);
}

void JobSetup::default_top(uint64_t rows) {
  if (!is_dry_run()) plan_.top = options_->top.value_or(rows);
}

RowOptions JobSetup::row_options() const {
  if (is_dry_run()) return {};
  const bool offers_columns =
      given_ != nullptr && std::ranges::any_of(*given_, [](const auto& given) {
        return std::ranges::contains(Parameter{.names = given.first}.each_name(), Str("--columns"));
      });
  return {options_->quotes, offers_columns};
}

detail::TextSource JobSetup::add_source(const std::vector<std::string>& paths,
                                        const ReadOptions& options) {
  FileList files;
  if (!is_dry_run()) files = files_.list(paths);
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
  if (!is_dry_run() && !path.empty()) {
    const FileList found = files_.list({path});
    if (found.size() != 1 || !found[0].trail.empty()) {
      fail("{} is a folder or several files, but one file is needed", path);
    }
    side.input = found[0];
    auto text = decode(stream_of(files_.read(side.input)), side.input, {options_->encoding});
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
