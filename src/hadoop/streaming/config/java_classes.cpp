#include "hadoop/streaming/config/java_classes.h"

#include <re2/re2.h>

#include <algorithm>
#include <filesystem>

#include "base/fail.h"
#include "hadoop/streaming/builtins/aggregate.h"
#include "hadoop/streaming/builtins/field_selection.h"
#include "hadoop/streaming/java_text.h"

namespace quern::streaming {
namespace {

constexpr PairType kCounts{Type::text, Type::number};

void copy_pairs(PairSource& source, PairSink& sink, Workspace& /*workspace*/) {
  for (Pairs pairs = source.next(); !pairs.empty(); pairs = source.next()) sink.push(pairs);
}

// A step that looks at one pair at a time.
template <typename Map>
JavaStep each_pair(PairType output, Map map) {
  return {[map](PairSource& source, PairSink& sink, Workspace& /*workspace*/) {
            PairWriter writer(sink);
            for_each_pair(source, [&](const Pair& pair) { map(pair, writer); });
            writer.flush();
          },
          output};
}

void count_tokens(const Pair& pair, PairWriter& writer) {
  std::string room;
  for (const Str token : tokens(repair_utf8(pair.value, room))) writer.write(token, "1");
}

JavaStep regex_mapper(const Properties& properties) {
  const auto text = properties.find("mapreduce.mapper.regex");
  if (!text) fail<UsageError>("RegexMapper needs -D mapreduce.mapper.regex=PATTERN");
  const auto pattern = std::make_shared<const RE2>(*text, RE2::Quiet);
  if (!pattern->ok()) {
    fail<UsageError>("mapreduce.mapper.regex: {}; quern takes RE2's syntax, so use --on hadoop",
                     pattern->error());
  }
  const auto group = static_cast<int>(properties.count("mapreduce.mapper.regexmapper..group", 0, 0,
                                                       pattern->NumberOfCapturingGroups()));
  return each_pair(kCounts, [pattern, group](const Pair& pair, PairWriter& writer) {
    std::string room;
    const Str line = repair_utf8(pair.value, room);
    const re2::StringPiece subject(line.data(), line.size());
    std::vector<re2::StringPiece> groups(group + 1);
    for (size_t at = 0;
         at <= line.size() &&
         pattern->Match(subject, at, line.size(), RE2::UNANCHORED, groups.data(), group + 1);) {
      writer.write({groups[group].data(), groups[group].size()}, "1");
      at = groups[0].end() - subject.begin() + (groups[0].empty() ? 1 : 0);
      while (at < line.size() && (line[at] & 0xC0) == 0x80) ++at;
    }
  });
}

JavaStep select_fields(FieldSelection selection) {
  return each_pair({}, [selection = std::move(selection)](const Pair& pair, PairWriter& writer) {
    selection.apply(pair, writer);
  });
}

}  // namespace

bool is_class_name(Str word) {
  // Such as com.example.Mapper. A script's name has a suffix in lower case, or is a file.
  const std::vector<Str> parts = split(word, ".");
  const auto is_identifier = [](Str part) {
    return !part.empty() && std::ranges::all_of(part, [](unsigned char byte) {
      return std::isalnum(byte) != 0 || byte == '_' || byte == '$';
    });
  };
  return parts.size() > 1 && std::ranges::all_of(parts, is_identifier) && parts.back().size() > 2 &&
         std::isupper(parts.back()[0]) != 0 && !std::filesystem::exists(word);
}

Str mapred_class(Str name) {
  constexpr Str kPackage = "org.apache.hadoop.mapred.";
  return name.starts_with(kPackage) ? name.substr(kPackage.size()) : "";
}

void refuse_class(Str role, Str name, Str known) {
  fail<UsageError>("quern does not have the {} {}. It has {}; for others use --on hadoop", role,
                   name, known);
}

JavaStep java_mapper(Str name, PairType input, bool ignores_offsets, const Properties& properties) {
  const Str known = mapred_class(name);
  if (known == "lib.IdentityMapper") return {copy_pairs, input};
  if (known == "lib.InverseMapper") {
    return each_pair({input.value, input.key}, [](const Pair& pair, PairWriter& writer) {
      writer.write(pair.value, pair.key);
    });
  }
  if (known == "lib.TokenCountMapper") return each_pair(kCounts, count_tokens);
  if (known == "lib.RegexMapper") return regex_mapper(properties);
  if (known == "lib.FieldSelectionMapReduce") {
    return select_fields(FieldSelection::for_mapper(properties, ignores_offsets));
  }
  refuse_class("mapper", name,
               "IdentityMapper, InverseMapper, TokenCountMapper, RegexMapper and "
               "FieldSelectionMapReduce, in org.apache.hadoop.mapred.lib");
}

JavaStep java_reducer(Str name, PairType input, const Properties& properties) {
  const Str known = mapred_class(name);
  if (known == "lib.IdentityReducer") return {copy_pairs, input};
  if (known == "lib.LongSumReducer") {
    if (input.value == Type::number) return {sum_values, input};
    fail<UsageError>(
        "LongSumReducer takes LongWritable values, which this mapper does not give; print "
        "'LongValueSum:KEY<tab>N' and use -reducer aggregate");
  }
  if (name != kAggregateReducer && known != "lib.FieldSelectionMapReduce") {
    refuse_class("reducer", name,
                 "aggregate, and IdentityReducer, LongSumReducer and FieldSelectionMapReduce in "
                 "org.apache.hadoop.mapred.lib");
  }
  if (input != PairType{}) {
    fail<UsageError>("{} takes Text keys and values, which this mapper does not give", name);
  }
  if (name == kAggregateReducer) return {aggregate, {}};
  return select_fields(FieldSelection::for_reducer(properties));
}

}  // namespace quern::streaming
