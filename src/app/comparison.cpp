#include "app/comparison.h"

#include <algorithm>
#include <format>
#include <optional>

#include "base/fail.h"
#include "base/units.h"
#include "codecs/decompress.h"

namespace quern {
namespace {

constexpr size_t kShownSize = 200;

// The parts of a result, joined.
class JoinedParts {
 public:
  explicit JoinedParts(const std::string& folder)
      : parts_(list_input_files({folder}, [](const std::string& path, FileList& files) {
          expand_local_path(path, {}, files);
        })) {}

  // Shorter than `size` only at the end.
  std::string read(size_t size) {
    std::string bytes(size, '\0');
    size_t filled = 0;
    while (filled < size && (part_ || next_ < parts_.size())) {
      if (!part_) {
        const InputFile file = parts_[next_++];
        part_ = decompress(open_stream(file), file.path);
      }
      filled += part_->read(std::span(bytes).subspan(filled));
      if (filled < size) part_.reset();
    }
    bytes.resize(filled);
    return bytes;
  }

 private:
  FileList parts_;
  size_t next_ = 0;
  std::unique_ptr<ByteStream> part_;
};

struct Difference {
  uint64_t row = 1;
  std::string shared;  // the start of that row, as far as both have it
  std::array<std::string, 2> rests;
};

void note_shared(std::string_view text, Difference& difference) {
  difference.row += std::ranges::count(text, '\n');
  const size_t row_start = text.rfind('\n') + 1;
  if (row_start > 0) difference.shared.clear();
  difference.shared += text.substr(row_start);
  if (difference.shared.size() > kShownSize) {
    difference.shared.replace(kShownSize / 2, difference.shared.size() - kShownSize, "...");
  }
}

std::optional<Difference> first_difference(const std::string& one, const std::string& other) {
  std::array results{JoinedParts(one), JoinedParts(other)};
  Difference difference;
  while (true) {
    const std::array texts{results[0].read(kMiB), results[1].read(kMiB)};
    const size_t same = std::ranges::mismatch(texts[0], texts[1]).in1 - texts[0].begin();
    note_shared(std::string_view(texts[0]).substr(0, same), difference);
    if (texts[0] == texts[1]) {
      if (texts[0].empty()) return std::nullopt;
      continue;
    }
    for (const size_t side : {0, 1}) {
      const std::string rest = texts[side].substr(same) + results[side].read(kShownSize);
      difference.rests[side] = rest.substr(0, std::min(rest.find('\n'), kShownSize));
    }
    return difference;
  }
}

std::string_view key_of(std::string_view row, size_t fields) {
  size_t end = row.find('\t');
  while (fields-- > 1 && end != std::string_view::npos) end = row.find('\t', end + 1);
  return row.substr(0, end);
}

}  // namespace

Comparison::Comparison(const std::string& temp_folder)
    : folder_(temp_folder, std::format("a folder in {} (see --temp)", temp_folder)) {}

std::string Comparison::output_of(size_t run) const { return folder_.path() / std::to_string(run); }

void Comparison::add(const std::string& how, const Run& run, size_t key_fields,
                     std::string_view likely_cause) {
  const std::string output = output_of(runs_);
  if (runs_++ == 0) {
    first_how_ = how;
    run(output);
    return;
  }
  try {
    run(output);
  } catch (const Error& error) {
    fail("check failed: the job succeeds when run {}, but not {}: {}", first_how_, how,
         error.what());
  }
  if (const auto found = first_difference(output_of(0), output)) {
    const std::string expected = found->shared + found->rests[0];
    const std::string actual = found->shared + found->rests[1];
    const auto shown = [](const std::string& row) { return row.empty() ? "(no row)" : row; };
    fail(
        "check failed: the result for key {:?} depends on how the job is run. Row {} is\n"
        "  {}\n    when it is run {}, and\n  {}\n    when it is run {}.\n{}",
        key_of(expected.empty() ? actual : expected, key_fields), format_count(found->row),
        shown(expected), first_how_, shown(actual), how, likely_cause);
  }
  std::filesystem::remove_all(output);
}

std::string Comparison::verdict() const {
  return std::format("check passed: {} gave the same result, which was not kept",
                     format_count(runs_, "run"));
}

}  // namespace quern
