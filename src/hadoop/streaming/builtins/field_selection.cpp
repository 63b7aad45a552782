#include "hadoop/streaming/builtins/field_selection.h"

#include "base/fail.h"
#include "base/option_values.h"
#include "hadoop/streaming/java_text.h"

namespace quern::streaming {
namespace {

constexpr Str kSeparator = "mapreduce.fieldsel.data.field.separator";
constexpr Str kMapSpec = "mapreduce.fieldsel.map.output.key.value.fields.spec";
constexpr Str kReduceSpec = "mapreduce.fieldsel.reduce.output.key.value.fields.spec";
constexpr size_t kMostFields = 100'000;

}  // namespace

FieldSelection::FieldSelection(const Properties& properties, Str property)
    : separator_(properties.text(kSeparator, "\t")) {
  if (separator_.size() > 1 || Str(R"(.$|()[{^?*+\)").contains(separator_)) {
    fail<UsageError>("Hadoop takes '{}' in {} for a pattern; quern takes one plain character",
                     separator_, kSeparator);
  }
  const std::string spec = properties.text(property, "0-:");
  const std::vector<Str> halves = split(spec, ":");
  key_.listed = parse_fields(property, halves[0]).listed;  // a key takes no open range
  if (halves.size() > 1) value_ = parse_fields(property, halves[1]);
}

FieldSelection FieldSelection::for_mapper(const Properties& properties, bool ignores_key) {
  FieldSelection selection(properties, kMapSpec);
  selection.ignores_key_ = ignores_key;
  if (selection.key_.empty()) std::swap(selection.key_, selection.value_);
  return selection;
}

FieldSelection FieldSelection::for_reducer(const Properties& properties) {
  FieldSelection selection(properties, kReduceSpec);
  selection.after_key_ = selection.separator_;
  if (selection.key_.empty() || selection.value_.empty()) {
    fail<UsageError>("{} must list fields for both the key and the value, as in 0:1-", kReduceSpec);
  }
  return selection;
}

FieldSelection::Fields FieldSelection::parse_fields(Str property, Str list) {
  const auto number = [&](Str text) {
    return OptionValue{std::string(property), std::string(text)}.count(0, kMostFields);
  };
  Fields fields;
  for (const Str item : tokens(list, ",")) {
    const size_t dash = item.find('-');
    const size_t first = dash == 0 ? 0 : number(item.substr(0, dash));
    if (dash == item.size() - 1) {
      fields.all_from = first;
      continue;
    }
    const size_t last = dash == Str::npos ? first : number(item.substr(dash + 1));
    for (size_t field = first; field <= last; ++field) fields.listed.push_back(field);
  }
  return fields;
}

std::string FieldSelection::select(const std::vector<Str>& fields, const Fields& wanted) const {
  std::string joined;
  const auto add = [&](size_t i) { (joined += i < fields.size() ? fields[i] : "") += separator_; };
  for (const size_t i : wanted.listed) add(i);
  for (size_t i = wanted.all_from.value_or(fields.size()); i < fields.size(); ++i) add(i);
  if (!joined.empty()) joined.pop_back();
  return joined;
}

void FieldSelection::apply(const Pair& pair, PairWriter& writer) const {
  std::string room;
  std::string record;
  if (!ignores_key_) (record = repair_utf8(pair.key, room)) += after_key_;
  record += repair_utf8(pair.value, room);
  std::vector<Str> fields = split(record, separator_);
  while (!record.empty() && !fields.empty() && fields.back().empty()) fields.pop_back();
  writer.write(select(fields, key_), select(fields, value_));
}

}  // namespace quern::streaming
