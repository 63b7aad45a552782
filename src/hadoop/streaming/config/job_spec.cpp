#include "hadoop/streaming/config/job_spec.h"

#include <format>

#include "base/fail.h"
#include "base/units.h"
#include "hadoop/streaming/input/input_paths.h"
#include "hadoop/streaming/java_text.h"
#include "output/result_folder.h"

namespace quern::streaming {
namespace {

constexpr Str kKeyFieldSeparator = "mapreduce.map.output.key.field.separator";
constexpr Str kPartitionerOptions = "mapreduce.partition.keypartitioner.options";
constexpr Str kPartitionerFields = "num.key.fields.for.partition";
constexpr Str kComparator = "mapreduce.job.output.key.comparator.class";
constexpr Str kComparatorOptions = "mapreduce.partition.keycomparator.options";

InputFormat input_format(const Arguments& arguments, const Properties& properties) {
  InputFormat format;
  const std::string name = arguments.first("-inputformat").value_or("TextInputFormat");
  const Str known = !name.contains('.') ? name : mapred_class(name);
  if (known == "KeyValueTextInputFormat") {
    format.kind = InputFormat::Kind::key_value;
  } else if (known == "lib.NLineInputFormat") {
    format.kind = InputFormat::Kind::n_lines;
  } else if (known == "lib.CombineTextInputFormat") {
    format.kind = InputFormat::Kind::combined;
  } else if (known != "TextInputFormat") {
    refuse_class("input format", name,
                 "TextInputFormat, KeyValueTextInputFormat, and NLineInputFormat and "
                 "CombineTextInputFormat in org.apache.hadoop.mapred.lib");
  }
  if (format.kind == InputFormat::Kind::key_value) {
    const Str property = "mapreduce.input.keyvaluelinerecordreader.key.value.separator";
    format.key_separator = static_cast<char>(to_utf16(properties.text(property, "\t"))[0]);
  } else {
    format.delimiter = properties.text("textinputformat.record.delimiter");
  }
  format.too_long =
      properties.count("mapreduce.input.linerecordreader.line.maxlength", format.too_long, 1);
  format.lines_per_map = properties.count("mapreduce.input.lineinputformat.linespermap", 1, 1);
  format.wanted_maps = properties.count("mapreduce.job.maps", 0);
  format.least_split_size =
      std::max<uint64_t>(properties.count("mapreduce.input.fileinputformat.split.minsize", 1), 1);
  format.block_size = properties.count("fs.local.block.size", 32 * kMiB, 1);
  format.combined_size = properties.count("mapreduce.input.fileinputformat.split.maxsize", 0);
  return format;
}

// Ranges see only the key, and it is a common mistake to leave the key too narrow for them.
void check_key_width(const std::vector<KeyRange>& ranges, const JobSpec& job, Console& console) {
  const auto* mapper = std::get_if<Script>(&job.mapper);
  if (mapper == nullptr ||
      mapper->output.separator != job.properties.text(kKeyFieldSeparator, "\t")) {
    return;
  }
  for (const KeyRange& range : ranges) {
    if (range.first_field <= mapper->output.key_fields) continue;
    console.warn(
        std::format("-k{0} sees nothing, since the key has {1}; widen it with -D "
                    "stream.num.map.output.key.fields={0}",
                    range.first_field, format_count(mapper->output.key_fields, "field")));
  }
}

Partitioner partitioner(const Arguments& arguments, const Properties& properties, Type key,
                        uint32_t reducers, Console& console) {
  using Hash = Partitioner::Hash;
  const auto name = arguments.first("-partitioner");
  if (!name || mapred_class(*name) == "lib.HashPartitioner") {
    if (properties.find(kPartitionerOptions) || properties.find(kPartitionerFields)) {
      console.warn(
          "the partitioner's options have no effect without -partitioner "
          "org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner");
    }
    return {reducers, key == Type::number ? Hash::number : Hash::text};
  }
  if (mapred_class(*name) != "lib.KeyFieldBasedPartitioner") {
    refuse_class("partitioner", *name,
                 "HashPartitioner and KeyFieldBasedPartitioner, in org.apache.hadoop.mapred.lib");
  }
  Partitioner result{reducers, Hash::key_fields, {}, properties.text(kKeyFieldSeparator, "\t")};
  if (!properties.find(kPartitionerFields)) {
    result.ranges =
        parse_key_ranges(kPartitionerOptions, properties.text(kPartitionerOptions), console);
  } else if (const uint64_t fields = properties.count(kPartitionerFields, 0)) {
    result.ranges = {{.last_field = fields}};
  }
  return result;
}

KeyOrder key_order(const Properties& properties, Type key, Console& console) {
  using By = KeyOrder::By;
  const std::string name(trim(properties.text(kComparator)));
  const std::string options = properties.text(kComparatorOptions);
  const bool is_text = key == Type::text;
  if (is_text && (mapred_class(name) == "lib.KeyFieldBasedComparator" ||
                  name == "org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedComparator")) {
    return {options.empty() ? By::bytes : By::key_fields,
            parse_key_ranges(kComparatorOptions, options, console),
            properties.text(kKeyFieldSeparator, "\t")};
  }
  if (!options.empty()) {
    console.warn(
        std::format("the comparator's options have no effect without -D {}="
                    "org.apache.hadoop.mapred.lib.KeyFieldBasedComparator",
                    kComparator));
  }
  const std::string type =
      is_text ? "org.apache.hadoop.io.Text" : "org.apache.hadoop.io.LongWritable";
  if (name.empty() || name == type + "$Comparator") return {is_text ? By::bytes : By::number};
  if (!is_text && name == type + "$DecreasingComparator") return {By::falling_number};
  refuse_class("comparator", name,
               is_text ? "org.apache.hadoop.mapred.lib.KeyFieldBasedComparator for Text keys"
                       : "LongWritable$DecreasingComparator for LongWritable keys");
}

OutputCodec output_codec(const Properties& properties, Console& console) {
  constexpr Str kCompress = "mapreduce.output.fileoutputformat.compress";
  const auto name = properties.find("mapreduce.output.fileoutputformat.compress.codec");
  if (!properties.flag(kCompress, false)) {
    if (name && !properties.find(kCompress)) {
      console.warn(std::format("the output's codec has no effect without -D {}=true", kCompress));
    }
    return OutputCodec::none;
  }
  if (!name) return OutputCodec::deflate;
  for (const auto& [known, codec] : {std::pair{"Default", OutputCodec::deflate},
                                     {"Deflate", OutputCodec::deflate},
                                     {"Gzip", OutputCodec::gzip},
                                     {"BZip2", OutputCodec::bzip2}}) {
    if (trim(*name) == std::format("org.apache.hadoop.io.compress.{}Codec", known)) return codec;
  }
  refuse_class("codec", *name,
               "GzipCodec, BZip2Codec and DefaultCodec, in org.apache.hadoop.io.compress");
}

OutputFormat output_format(const Arguments& arguments, const Properties& properties, PairType type,
                           Console& console) {
  const auto name = arguments.first("-outputformat");
  const bool discards = name && mapred_class(*name) == "lib.NullOutputFormat";
  if (name && !discards && mapred_class(*name) != "TextOutputFormat") {
    refuse_class("output format", *name,
                 "TextOutputFormat and lib.NullOutputFormat, in org.apache.hadoop.mapred");
  }
  return {
      .line = {.separator = properties.text("mapreduce.output.textoutputformat.separator", "\t"),
               .has_value = type.value != Type::null},
      .codec = output_codec(properties, console),
      .is_lazy = arguments.has("-lazyOutput"),
      .discards = discards};
}

}  // namespace

JobSpec make_job_spec(const Arguments& arguments, Console& console) {
  JobSpec job{.inputs = arguments.all("-input"),
              .output = local_path(arguments.first("-output").value_or(""))};
  if (job.inputs.empty()) fail<UsageError>("-input is required");
  if (job.output.empty()) fail<UsageError>("-output is required");
  read_properties(arguments, job, console);
  read_variables(arguments, job, console);
  read_shipments(arguments, job);

  const Properties& properties = job.properties;
  const auto reducers =
      static_cast<uint32_t>(properties.count("mapreduce.job.reduces", 1, 0, kMostParts));
  job.input_format = input_format(arguments, properties);
  const StepTypes types = read_steps(arguments, reducers, job, console);
  job.sorting.partitioner = partitioner(arguments, properties, types.mapped.key, reducers, console);
  if (reducers > 0) job.sorting.order = key_order(properties, types.mapped.key, console);
  check_key_width(job.sorting.partitioner.ranges, job, console);
  check_key_width(job.sorting.order.ranges, job, console);
  job.output_format = output_format(arguments, properties, types.written, console);
  job.map_attempts = properties.count("mapreduce.map.maxattempts", 1, 1);
  job.reduce_attempts = properties.count("mapreduce.reduce.maxattempts", 1, 1);
  return job;
}

}  // namespace quern::streaming
