#include <simdjson.h>

#include <algorithm>
#include <format>

#include <forward_list>
#include "base/fail.h"
#include "tables/fields.h"
#include "tables/json_lines.h"
#include "tables/json_shapes.h"
#include "tables/json_tokens.h"

namespace quern {
namespace {

namespace json = simdjson::ondemand;
using simdjson::error_code;

constexpr size_t kDeepestNesting = 1000;
constexpr Str kSpace = " \t";
constexpr Str kDigits = "0123456789";

Str skip(Str text, Str bytes) {
  return text.substr(std::min(text.size(), text.find_first_not_of(bytes)));
}

// Parses the lines whose shape is new. It walks the whole of each, since On-Demand does not check
// what it skips.
class JsonReader final : public detail::RowScanner {
 public:
  JsonReader(std::vector<std::string> names, std::shared_ptr<FieldSurvey> survey)
      : names_(std::move(names)),
        survey_(std::move(survey)),
        shapes_(names_),
        row_(1 + names_.size()),
        rows_(kRowsAtOnce * row_.size()),
        has_paths_(std::ranges::any_of(names_, [](Str name) { return name.contains('.'); })) {}

  void start(Text text, Str /*carried*/) override {
    text_ = text;
    rest_ = text;
    lines_.reset();
    padded_end_ =
        text.begin() +
        (text.substr(0, text.size() - std::min(text.size(), JsonShapes::kPadding)).rfind('\n') + 1);
    if (is_surveying_) notes_ = survey_->notes();
    is_surveying_ = !notes_.missing.empty();
  }

  std::span<const Str> next() override {
    while (!rest_.empty()) {
      if (const auto rows = read_known_shapes(); !rows.empty()) return rows;
      const Text line = take_line();
      if (!read_line(line)) continue;
      if (!is_surveying_ && line.starts_with('{') && rest_.begin() <= padded_end_)
        shapes_.learn({line.begin(), rest_.begin()});
      return row_;
    }
    if (is_surveying_) survey_->add(notes_);
    return {};
  }

  void reject(Str place, Str reason) const override {
    text_.value().narrowed_to(place).reject(reason);
  }

  std::optional<Decimal> read_number(const Str* row, size_t column) const override {
    const std::optional<Decimal> number = Decimal::parse(row[1 + column]);
    if (!number) reject(row[0], describe_bad_number(names_[column], row[1 + column]));
    return number;
  }

 private:
  static constexpr size_t kRowsAtOnce = 128;

  std::span<const Str> read_known_shapes() {
    unescaped_.clear();
    const auto unescape = [&](Str raw) -> std::optional<Str> {
      auto* out = reinterpret_cast<uint8_t*>(
          unescaped_.emplace_front(raw.size() + simdjson::SIMDJSON_PADDING, ' ').data());
      Str text;
      const json::raw_json_string string(reinterpret_cast<const uint8_t*>(raw.data()));
      return parser_.unescape(string, out).get(text) == simdjson::SUCCESS ? std::optional(text)
                                                                          : std::nullopt;
    };
    const size_t cells = row_.size();
    Str* row = rows_.data();
    const char* in = rest_.begin();
    for (; in < padded_end_ && row != rows_.data() + rows_.size(); row += cells) {
      std::fill_n(row, cells, Str(in, 0));
      const char* const next = shapes_.read(in, row, unescape);
      if (next == nullptr) break;
      in = next;
    }
    if (in != rest_.begin()) lines_.reset();
    rest_ = Str(in, rest_.end());
    return {rows_.data(), row};
  }

  Text take_line() {
    const Text line =
        lines_ ? *++line_.value()
               : *line_.emplace(lines_.emplace(text_.value().narrowed_to(rest_), true).begin());
    rest_ = Str(line.end(), rest_.end());
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<size_t>(rest_.size(), 1));
    return line;
  }

  bool read_line(Text line) {
    Str object = line;
    if (!object.starts_with('{')) {
      object = skip(without_marks(object), kSpace);
      // `hadoop sort` puts an offset before each line that it merges.
      if (const Str rest = skip(object, kDigits); skip(rest, kSpace).size() < rest.size())
        object = without_marks(skip(rest, kSpace));
      if (object.empty()) return false;
      if (!object.starts_with('{')) return refuse_non_object(line, object);
    }
    if (text_.value().end() - object.end() < std::ptrdiff_t{simdjson::SIMDJSON_PADDING}) {
      copy_.assign(object).append(simdjson::SIMDJSON_PADDING, ' ');
      object = Str(copy_).substr(0, object.size());
    }
    row_[0] = line;
    std::fill(row_.begin() + 1, row_.end(), Str(object.data(), 0));
    const error_code error = parse(object);
    return (error == simdjson::SUCCESS && !is_surveying_) || finish_slowly(line, object, error);
  }

  bool finish_slowly(Text line, Str object, error_code error) {
    if (error == simdjson::STRING_ERROR) {
      mended_ = without_lone_surrogates(object).append(simdjson::SIMDJSON_PADDING, ' ');
      error = parse(Str(mended_).substr(0, object.size()));
    }
    const bool is_row = error == simdjson::SUCCESS;
    notes_.has_rows |= is_row;
    if (is_surveying_ && notes_.missing.empty()) {
      survey_->add(notes_);
      is_surveying_ = false;
    }
    if (!is_row) line.reject(describe(error, object));
    return is_row;
  }

  static bool refuse_non_object(Text line, Str text) {
    if (text.starts_with('[')) {
      const Str inside = skip(text.substr(1), kSpace);
      if (inside.empty() || inside[0] == '{' || inside[0] == ']') {
        fail(
            "{}: this is a JSON array, but one object on each line is needed; convert the file "
            "with: jq -c '.[]'",
            line.location());
      }
    }
    line.reject("not a JSON object; each line must hold one, such as {\"id\": \"a1\"}");
    return false;
  }

  std::string describe(error_code error, Str object) const {
    if (error == simdjson::DEPTH_ERROR)
      return std::format("the JSON is nested past the limit of {} levels", kDeepestNesting);
    if (error == simdjson::INCORRECT_TYPE && !misfit_.empty()) {
      return std::format(
          "the field {:?} holds an object or an array; name one that holds a string or a number",
          misfit_);
    }
    if (skip(object.substr(1), kSpace).empty())
      return "a JSON object must be on one line; convert the file with: jq -c .";
    return std::format("the JSON is cut off or malformed; mend or remove the line ({})",
                       simdjson::error_message(error));
  }

  error_code parse(Str text) {
    has_escapes_ = text.contains('\\');
    path_.clear();
    misfit_ = {};
    json::document document;
    json::object object;
    SIMDJSON_TRY(parser_.iterate(text, text.size() + simdjson::SIMDJSON_PADDING).get(document));
    SIMDJSON_TRY(document.get_object().get(object));
    SIMDJSON_TRY(walk_object(object, 1, true));
    return document.current_location().error() == simdjson::OUT_OF_BOUNDS
               ? simdjson::SUCCESS
               : simdjson::TRAILING_CONTENT;
  }

  // `searched` says whether a wanted field could be in it.
  error_code walk_object(json::object& object, size_t depth, bool searched) {
    for (auto member : object) {
      SIMDJSON_TRY(member.error());
      json::field& field = member.value_unsafe();
      size_t column = names_.size();
      const size_t path_size = path_.size();
      Str key;
      SIMDJSON_TRY(field.unescaped_key().get(key));
      if (searched) {
        column = std::ranges::find(names_, path_.append(key)) - names_.begin();
        if (is_surveying_ && (column < names_.size() || token_of(field.value()) != "{"))
          notes_.add(path_);
        path_ += '.';
      }
      if (column == names_.size()) {
        SIMDJSON_TRY(check(field.value(), depth, searched && (has_paths_ || is_surveying_)));
      } else {
        SIMDJSON_TRY(read(field.value(), column));
      }
      path_.resize(path_size);
    }
    return simdjson::SUCCESS;
  }

  static Str token_of(json::value& value) {
    Str token = value.raw_json_token();
    while (token.ends_with(' ') || token.ends_with('\t')) token.remove_suffix(1);
    return token;
  }

  error_code read(json::value& value, size_t column) {
    Str text = token_of(value);
    if (text.starts_with('{') || text.starts_with('[')) {
      misfit_ = names_[column];
      return simdjson::INCORRECT_TYPE;
    }
    if (!text.starts_with('"')) {
      SIMDJSON_TRY(check(value, 0, false));
      text = text_of_literal(text);
    } else if (has_escapes_) {
      SIMDJSON_TRY(value.get_string().get(text));
    } else {
      SIMDJSON_TRY(value.get_raw_json_string().error());
      text = text.substr(1, text.size() - 2);
    }
    for (size_t i = column; i < names_.size(); ++i) {
      if (i == column || names_[i] == names_[column]) row_[1 + i] = text;
    }
    return simdjson::SUCCESS;
  }

  error_code check(json::value& value, size_t depth, bool searched) {
    if (*value.raw_json_token().data() != '"') return check_other(value, depth, searched);
    return has_escapes_ ? value.get_string().error() : value.get_raw_json_string().error();
  }

  error_code check_other(json::value& value, size_t depth, bool searched) {
    const Str token = token_of(value);
    if (token != "{" && token != "[") {
      return is_json_literal(token) ? simdjson::SUCCESS : simdjson::TAPE_ERROR;
    }
    if (depth == kDeepestNesting) return simdjson::DEPTH_ERROR;
    if (token == "{") {
      json::object object;
      SIMDJSON_TRY(value.get_object().get(object));
      return walk_object(object, depth + 1, searched);
    }
    json::array array;
    SIMDJSON_TRY(value.get_array().get(array));
    for (auto element : array) {
      json::value item;
      SIMDJSON_TRY(element.get(item));
      SIMDJSON_TRY(check(item, depth + 1, false));
    }
    return simdjson::SUCCESS;
  }

  std::vector<std::string> names_;
  std::shared_ptr<FieldSurvey> survey_;
  FieldNotes notes_;
  bool is_surveying_ = true;  // until each required field has been seen
  JsonShapes shapes_;
  std::vector<Str> row_;   // from the parser
  std::vector<Str> rows_;  // from the shapes
  std::forward_list<std::string> unescaped_;
  bool has_paths_;

  std::optional<Text> text_;
  Str rest_;
  const char* padded_end_ = nullptr;  // of the lines that the shapes may read
  std::optional<Lines> lines_;        // if the last line was taken from these
  std::optional<Lines::Iterator> line_;

  json::parser parser_;
  std::string copy_;  // of a line that is too near the end to have padding
  std::string mended_;
  bool has_escapes_ = false;
  std::string path_;  // of the enclosing objects, each with a dot after it
  Str misfit_;
};

}  // namespace

std::unique_ptr<detail::RowScanner> make_json_scanner(const std::vector<std::string>& fields,
                                                      std::shared_ptr<FieldSurvey> survey) {
  return std::make_unique<JsonReader>(fields, std::move(survey));
}

}  // namespace quern
