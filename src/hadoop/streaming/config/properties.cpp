#include "hadoop/streaming/config/properties.h"

#include <expat.h>

#include <algorithm>
#include <format>
#include <memory>

#include "base/fail.h"
#include "base/option_values.h"
#include "hadoop/streaming/java_text.h"
#include "os/subprocess.h"
#include "storage/byte_stream.h"

namespace quern::streaming {
namespace {

// The new names, less "mapreduce.".
constexpr std::pair<Str, Str> kRenamed[] = {
    {"io.sort.mb", "task.io.sort.mb"},
    {"key.value.separator.in.input.line", "input.keyvaluelinerecordreader.key.value.separator"},
    {"map.output.key.field.separator", "map.output.key.field.separator"},
    {"map.output.key.value.fields.spec", "fieldsel.map.output.key.value.fields.spec"},
    {"mapred.cache.archives", "job.cache.archives"},
    {"mapred.cache.files", "job.cache.files"},
    {"mapred.compress.map.output", "map.output.compress"},
    {"mapred.data.field.separator", "fieldsel.data.field.separator"},
    {"mapred.input.dir.recursive", "input.fileinputformat.input.dir.recursive"},
    {"mapred.input.pathFilter.class", "input.pathFilter.class"},
    {"mapred.job.name", "job.name"},
    {"mapred.job.queue.name", "job.queuename"},
    {"mapred.line.input.format.linespermap", "input.lineinputformat.linespermap"},
    {"mapred.linerecordreader.maxlength", "input.linerecordreader.line.maxlength"},
    {"mapred.map.child.env", "map.env"},
    {"mapred.map.max.attempts", "map.maxattempts"},
    {"mapred.map.tasks", "job.maps"},
    {"mapred.mapoutput.key.class", "map.output.key.class"},
    {"mapred.mapoutput.value.class", "map.output.value.class"},
    {"mapred.mapper.regex", "mapper.regex"},
    {"mapred.mapper.regex.group", "mapper.regexmapper..group"},
    {"mapred.max.map.failures.percent", "map.failures.maxpercent"},
    {"mapred.max.reduce.failures.percent", "reduce.failures.maxpercent"},
    {"mapred.max.split.size", "input.fileinputformat.split.maxsize"},
    {"mapred.min.split.size", "input.fileinputformat.split.minsize"},
    {"mapred.output.compress", "output.fileoutputformat.compress"},
    {"mapred.output.compression.codec", "output.fileoutputformat.compress.codec"},
    {"mapred.output.key.class", "job.output.key.class"},
    {"mapred.output.key.comparator.class", "job.output.key.comparator.class"},
    {"mapred.output.value.class", "job.output.value.class"},
    {"mapred.output.value.groupfn.class", "job.output.group.comparator.class"},
    {"mapred.reduce.child.env", "reduce.env"},
    {"mapred.reduce.max.attempts", "reduce.maxattempts"},
    {"mapred.reduce.tasks", "job.reduces"},
    {"mapred.skip.map.max.skip.records", "map.skip.maxrecords"},
    {"mapred.skip.reduce.max.skip.groups", "reduce.skip.maxgroups"},
    {"mapred.task.timeout", "task.timeout"},
    {"mapred.text.key.comparator.options", "partition.keycomparator.options"},
    {"mapred.text.key.partitioner.options", "partition.keypartitioner.options"},
    {"mapred.textoutputformat.separator", "output.textoutputformat.separator"},
    {"reduce.output.key.value.fields.spec", "fieldsel.reduce.output.key.value.fields.spec"},
};

std::string current_name(Str name) {
  name = trim(name);
  if (name == "fs.default.name") return "fs.defaultFS";
  const auto* renamed = std::ranges::find(kRenamed, name, &std::pair<Str, Str>::first);
  if (renamed == std::end(kRenamed)) return std::string(name);
  return std::format("mapreduce.{}", renamed->second);
}

// The state of reading <property><name>...</name><value>...</value></property>.
struct XmlReader {
  Properties& properties;
  std::map<std::string, std::string> fields;
  std::string text;
  bool includes = false;

  static void start(void* self, const char* element, const char** attributes) {
    auto& reader = *static_cast<XmlReader*>(self);
    reader.text.clear();
    reader.includes |= Str(element).ends_with(":include");
    if (Str(element) != "property") return;
    reader.fields.clear();
    for (; *attributes != nullptr; attributes += 2) reader.fields[attributes[0]] = attributes[1];
  }

  static void end(void* self, const char* element) {
    auto& reader = *static_cast<XmlReader*>(self);
    reader.fields[element] = reader.text;
    if (Str(element) != "property") return;
    reader.properties.set(reader.fields["name"], reader.fields["value"]);
  }

  static void characters(void* self, const char* bytes, int size) {
    static_cast<XmlReader*>(self)->text.append(bytes, size);
  }
};

}  // namespace

void Properties::set(Str name, Str value) { values_[current_name(name)] = value; }

void Properties::set_default(Str name, Str value) { values_.emplace(name, value); }

void Properties::load(const std::string& path) {
  const std::string xml = read_all(*open_stream({.path = path}));
  const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser(XML_ParserCreate(nullptr),
                                                                       XML_ParserFree);
  XmlReader reader{*this};
  XML_SetUserData(parser.get(), &reader);
  XML_SetElementHandler(parser.get(), XmlReader::start, XmlReader::end);
  XML_SetCharacterDataHandler(parser.get(), XmlReader::characters);
  if (XML_Parse(parser.get(), xml.data(), static_cast<int>(xml.size()), 1) != XML_STATUS_OK) {
    fail("{}:{}: {}; -conf takes an XML file like Hadoop's mapred-site.xml", path,
         XML_GetCurrentLineNumber(parser.get()), XML_ErrorString(XML_GetErrorCode(parser.get())));
  }
  if (reader.includes) fail("{}: XInclude is not supported; give each file its own -conf", path);
}

std::string Properties::expand(std::string value) const {
  constexpr int kMostSubstitutions = 20;
  for (int substitutions = 0; substitutions <= kMostSubstitutions; ++substitutions) {
    const size_t close = value.find('}', value.find("${"));
    if (close == Str::npos) return value;
    const size_t open = value.rfind("${", close);
    const std::string name = value.substr(open + 2, close - open - 2);
    const auto other = values_.find(current_name(name));
    const std::string variable = name == "user.name"        ? "USER"
                                 : name == "user.home"      ? "HOME"
                                 : name.starts_with("env.") ? name.substr(4)
                                                            : "";
    const std::string replacement =
        other != values_.end() ? other->second : environment_variable(variable.c_str());
    const bool is_known = other != values_.end() || !replacement.empty();
    if (!is_known || replacement.contains("${" + name + "}")) return value;
    value.replace(open, close + 1 - open, replacement);
  }
  fail<UsageError>("properties refer to each other without end, in '{}'", value);
}

std::optional<std::string> Properties::find(Str name) const {
  const auto found = values_.find(name);
  if (found == values_.end()) return std::nullopt;
  std::string value = expand(found->second);
  if (value.empty()) return std::nullopt;
  return value;
}

std::string Properties::text(Str name, Str fallback) const {
  return find(name).value_or(std::string(fallback));
}

bool Properties::flag(Str name, bool fallback) const {
  const auto value = find(name);
  return value ? OptionValue{std::string(name), std::string(trim(*value))}.flag() : fallback;
}

uint64_t Properties::count(Str name, uint64_t fallback, uint64_t least, uint64_t most) const {
  const auto value = find(name);
  if (!value) return fallback;
  return OptionValue{std::string(name), std::string(trim(*value))}.count(least, most);
}

std::map<std::string, std::string> Properties::all() const {
  std::map<std::string, std::string> expanded;
  for (const auto& [name, value] : values_) expanded[name] = expand(value);
  return expanded;
}

}  // namespace quern::streaming
