// The options that give a job its properties, variables and files.

#include <algorithm>
#include <format>

#include "base/fail.h"
#include "hadoop/streaming/config/job_spec.h"
#include "hadoop/streaming/input/input_paths.h"
#include "hadoop/streaming/java_text.h"

namespace quern::streaming {
namespace {

namespace fs = std::filesystem;

constexpr Str kRefusedOptions[] = {"-libjars",  "-tokenCacheFile", "-inputreader",
                                   "-mapdebug", "-reducedebug",    "-background"};

// Properties that would change a result, each with the value that does not.
constexpr std::pair<Str, Str> kRefusedProperties[] = {
    {"fs.defaultFS", "file:///"},
    {"io.compression.codecs", ""},
    {"mapred.combiner.class", ""},
    {"mapred.mapper.class", ""},
    {"mapred.partitioner.class", ""},
    {"mapred.reducer.class", ""},
    {"mapreduce.fileoutputcommitter.marksuccessfuljobs", "true"},
    {"mapreduce.input.pathFilter.class", ""},
    {"mapreduce.job.cache.archives", ""},
    {"mapreduce.job.cache.files", ""},
    {"mapreduce.job.output.group.comparator.class", ""},
    {"mapreduce.map.failures.maxpercent", "0"},
    {"mapreduce.map.skip.maxrecords", "0"},
    {"mapreduce.reduce.failures.maxpercent", "0"},
    {"mapreduce.reduce.skip.maxgroups", "0"},
    {"stream.io.identifier.resolver.class", ""},
    {"stream.minRecWrittenToEnableSkip_", "0"},
    {"stream.recordreader.class", ""},
};

[[noreturn]] void refuse(Str what) {
  fail<UsageError>("{} is not supported on this machine; leave it out, or use --on hadoop", what);
}

void refuse_options(const Arguments& arguments) {
  for (const Str option : kRefusedOptions) {
    if (arguments.has(option)) refuse(option);
  }
  for (const Str option : {"-fs", "-dfs", "-jt"}) {
    const std::string value = arguments.first(option).value_or("local");
    if (value != "local" && !value.starts_with("file:"))
      refuse(std::format("{} {}", option, value));
  }
}

void assign(Properties& properties, Str assignment, Console& console) {
  const size_t equals = assignment.find('=');
  if (equals == Str::npos) {
    console.warn(std::format(
        "Hadoop ignores the property '{}', which has no '=', and so does quern", assignment));
    return;
  }
  const Str name = assignment.substr(0, equals);
  const Str value = assignment.substr(equals + 1);
  properties.set(name, value);
  if ((name.ends_with("separator") || name.ends_with("delimiter")) &&
      (value.starts_with("\\t") || value.starts_with("\\n"))) {
    console.warn(std::format(
        "Hadoop takes the backslash in {0}={1} as it is; in bash, write $'{1}'", name, value));
  }
}

// "path" or "path#name".
void add_shipment(Str uri, bool is_archive, std::vector<Shipment>& shipments) {
  const size_t hash = uri.find('#');
  const fs::path path = local_path(uri.substr(0, hash));
  if (!fs::exists(path)) fail("cannot ship {}: it does not exist", path.string());
  const std::string name = hash == Str::npos ? fs::path(file_uri(path)).filename().string()
                                             : std::string(uri.substr(hash + 1));
  if (name.empty() || name == "." || name == ".." || name.contains('/')) {
    fail<UsageError>("in '{}', the name after # must be a plain file name", uri);
  }
  const auto same = std::ranges::find(shipments, name, &Shipment::name);
  if (same == shipments.end()) {
    shipments.push_back({path, name, is_archive});
  } else if (!fs::equivalent(same->path, path)) {
    fail<UsageError>("{} and {} would both be shipped as {}; rename one, as in PATH#NAME",
                     same->path.string(), path.string(), name);
  }
}

}  // namespace

void read_properties(const Arguments& arguments, JobSpec& job, Console& console) {
  refuse_options(arguments);
  for (const Str option : arguments.ignored_repeats()) {
    console.warn(std::format("Hadoop takes only the first {}, and so does quern", option));
  }

  Properties& properties = job.properties;
  for (const Str option : {"-conf", "-additionalconfspec"}) {
    for (const std::string& path : arguments.all(option)) properties.load(local_path(path));
  }
  for (const Str option : {"-D", "-jobconf"}) {
    for (const std::string& text : arguments.all(option)) assign(properties, text, console);
  }
  if (const auto io = arguments.first("-io")) {
    for (const Str side : {"map.input", "map.output", "reduce.input", "reduce.output"}) {
      properties.set(std::format("stream.{}", side), *io);
    }
  }
  if (const auto count = arguments.first("-numReduceTasks")) {
    properties.set("mapreduce.job.reduces", *count);
  }
  if (arguments.first("-reducer") == "NONE") properties.set("mapreduce.job.reduces", "0");

  for (const auto& [name, harmless] : kRefusedProperties) {
    const std::string value = properties.text(name, harmless);
    if (value != harmless) refuse(std::format("{}={}", name, value));
  }
}

void read_variables(const Arguments& arguments, JobSpec& job, Console& console) {
  for (const std::string& list : arguments.all("-cmdenv")) {
    for (const Str assignment : tokens(list, " ")) {
      if (const size_t equals = assignment.find('='); equals != Str::npos) {
        job.variables[std::string(assignment.substr(0, equals))] = assignment.substr(equals + 1);
      } else {
        console.warn(std::format("Hadoop cuts -cmdenv at spaces, so '{}' in '{}' is dropped",
                                 assignment, list));
      }
    }
  }
}

void read_shipments(const Arguments& arguments, JobSpec& job) {
  const auto add_list = [&](Str list, bool is_archive) {
    for (const Str uri : tokens(list, ",")) add_shipment(uri, is_archive, job.shipments);
  };
  add_list(arguments.first("-files").value_or(""), false);
  add_list(arguments.first("-archives").value_or(""), true);
  for (const std::string& list : arguments.all("-file")) add_list(list, false);
  for (const std::string& list : arguments.all("-cacheFile")) add_list(list, false);
  for (const std::string& list : arguments.all("-cacheArchive")) add_list(list, true);
}

}  // namespace quern::streaming
