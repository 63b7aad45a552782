// The mapper, the combiner and the reducer, and the types that pass between them.

#include "base/ascii.h"

#include <format>
#include "base/fail.h"
#include "hadoop/streaming/config/job_spec.h"
#include "hadoop/streaming/java_text.h"

namespace quern::streaming {
namespace {

namespace fs = std::filesystem;

Str class_of(Type type) {
  return std::array{"org.apache.hadoop.io.Text", "org.apache.hadoop.io.LongWritable",
                    "org.apache.hadoop.io.NullWritable"}[static_cast<size_t>(type)];
}

// A `phase` is "map" or "reduce". A combiner has the reducer's.
class StepReader {
 public:
  StepReader(const Arguments& arguments, const JobSpec& job, Console& console)
      : arguments_(arguments), job_(job), properties_(job.properties), console_(console) {}

  Step mapper() const {
    const std::string typed = arguments_.first("-mapper").value_or(std::string(kIdentityMapper));
    const PairType input = job_.input_format.type();
    const bool is_plain_text = job_.input_format.kind == InputFormat::Kind::text;
    if (is_class_name(typed)) return java_mapper(typed, input, is_plain_text, properties_);
    Script mapper = script("mapper", typed, "map", input);
    if (mapper.input.has_value) {
      mapper.input.has_key = !properties_.flag("stream.map.input.ignoreKey", is_plain_text);
    }
    mapper.may_stop_reading = properties_.find("stream.minRecWrittenToEnableSkip_").has_value();
    return mapper;
  }

  Step reducer(Str role, const std::string& typed, PairType input) const {
    if (is_class_name(typed)) return java_reducer(typed, input, properties_);
    return script(role, typed, "reduce", input);
  }

  PairType output_of(const Step& step, Str phase) const {
    const auto* java = std::get_if<JavaStep>(&step);
    return java != nullptr ? java->output : printed_type(phase);
  }

  // Hadoop does not ask a Java mapper what it gives. It goes by the properties, and fails at the
  // first pair if they are wrong.
  void check_declared(PairType given, const Step& reducer) const {
    const auto declared = [&](Str part, Type PairType::* member, Type fallback) {
      if (properties_.find("stream.map.output")) {
        return std::string(class_of(printed_type("map").*member));
      }
      const bool is_printed =
          std::holds_alternative<Script>(reducer) || properties_.find("stream.reduce.output");
      return properties_.text(
          std::format("mapreduce.map.output.{}.class", part),
          is_printed ? std::string(class_of(printed_type("reduce").*member))
                     : properties_.text(std::format("mapreduce.job.output.{}.class", part),
                                        class_of(fallback)));
    };
    for (const auto& [part, member, fallback] : {std::tuple{"key", &PairType::key, Type::number},
                                                 {"value", &PairType::value, Type::text}}) {
      const std::string expected = declared(part, member, fallback);
      if (trim(expected) == class_of(given.*member)) continue;
      fail<UsageError>(
          "type mismatch: the Java mapper's {0}s are {1}, and Hadoop would expect {2}. Add -D "
          "mapreduce.map.output.{0}.class={1}, or pass lines through with -mapper cat",
          part, class_of(given.*member), expected);
    }
  }

 private:
  bool is_key_only(Str phase, Str direction) const {
    const std::string property = std::format("stream.{}.{}", phase, direction);
    const std::string mode = properties_.text(property, "text");
    if (ascii::equals(mode, "keyonlytext")) return true;
    if (ascii::equals(mode, "rawbytes") || ascii::equals(mode, "typedbytes")) {
      fail<UsageError>("{} is not supported on this machine; use text, or --on hadoop", mode);
    }
    if (!ascii::equals(mode, "text")) {
      console_.warn(
          std::format("Hadoop takes the unknown mode '{}' for text, and so does quern", mode));
    }
    return false;
  }

  PairType printed_type(Str phase) const {
    return {Type::text, is_key_only(phase, "output") ? Type::null : Type::text};
  }

  std::string separator(Str phase, Str direction) const {
    return properties_.text(std::format("stream.{}.{}.field.separator", phase, direction), "\t");
  }

  Script script(Str role, const std::string& typed, Str phase, PairType input) const {
    Script result{
        .role = std::string(role),
        .typed = typed,
        .words = split_command(typed),
        .input = {.separator =
                      separator(phase, "input") + (input.value == Type::null ? "(null)" : ""),
                  .has_value = !is_key_only(phase, "input")},
        .timeout = std::chrono::milliseconds(properties_.count("mapreduce.task.timeout", 600'000)),
        .may_exit_nonzero = !properties_.flag("stream.non.zero.exit.is.failure", true),
        .reporter_prefix = properties_.text("stream.stderr.reporter.prefix", "reporter:")};
    if (result.words.empty()) fail<UsageError>("-{} needs a command", role);
    if (!is_key_only(phase, "output")) {
      const uint64_t fields =
          properties_.count(std::format("stream.num.{}.output.key.fields", phase), 1);
      result.output = {separator(phase, "output"), std::max<uint64_t>(fields, 1)};
    }
    for (const std::string& file : arguments_.all("-file")) {
      std::error_code not_a_file;
      if (!fs::equivalent(file, result.words[0], not_a_file)) continue;
      result.words[0] = fs::path(file).filename();
    }
    if (std::ranges::contains(result.words, Str("|"))) {
      console_.warn(
          std::format("no shell reads `{}`, so | is a plain word; use sh -c \"...\"", typed));
    }
    return result;
  }

  const Arguments& arguments_;
  const JobSpec& job_;
  const Properties& properties_;
  Console& console_;
};

// Hadoop splits a combiner's lines as it does the reducer's, though they stand for the mapper's.
void match_combiner_to_mapper(const Script& combiner, JobSpec& job) {
  const auto* mapper = std::get_if<Script>(&job.mapper);
  const LineSplit& split = combiner.output;
  const std::string& joint =
      combiner.input.separator;  // between key and value, for the reducer too
  if (mapper != nullptr && mapper->output == split) return;
  if (mapper != nullptr && combiner.input.has_value && mapper->output.separator == joint) {
    job.sorting.mapper_split = mapper->output;
    if (split.separator == joint) return;  // wherever a line is cut, it is put together as it was
  }
  job.split_to_check = split;
}

}  // namespace

StepTypes read_steps(const Arguments& arguments, uint32_t reducers, JobSpec& job,
                     Console& console) {
  const StepReader reader(arguments, job, console);
  job.mapper = reader.mapper();
  const PairType mapped = reader.output_of(job.mapper, "map");
  const std::optional<std::string> combiner = arguments.first("-combiner");
  if (reducers == 0) {
    if (combiner) console.warn("a job without reducers never runs its combiner");
    return {mapped, mapped};
  }

  std::string typed = arguments.first("-reducer").value_or(std::string(kIdentityReducer));
  const bool aggregates = ascii::equals(typed, "aggregate");
  if (aggregates) typed = kAggregateReducer;
  const Step& reducer = job.reducer.emplace(reader.reducer("reducer", typed, mapped));
  if (std::holds_alternative<JavaStep>(job.mapper)) reader.check_declared(mapped, reducer);

  if (combiner && aggregates) {
    console.warn("-reducer aggregate takes the place of the combiner");
  } else if (combiner) {
    const Step& step = job.combiner.emplace(reader.reducer("combiner", *combiner, mapped));
    if (reader.output_of(step, "reduce") != mapped) {
      fail<UsageError>(
          "the combiner `{}` must give the types of key and value that the mapper does", *combiner);
    }
    if (const auto* script = std::get_if<Script>(&step)) match_combiner_to_mapper(*script, job);
  }
  return {mapped, reader.output_of(reducer, "reduce")};
}

}  // namespace quern::streaming
