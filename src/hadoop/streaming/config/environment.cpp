#include "hadoop/streaming/config/environment.h"

#include <unistd.h>

#include <format>

#include "base/join.h"
#include "base/units.h"
#include "hadoop/streaming/input/input_paths.h"

namespace quern::streaming {
namespace {

// The system refuses to start a program that has a variable of 128 KiB.
constexpr size_t kLongestValue = 120 * kKiB;

std::string variable_name(std::string property) {
  for (char& byte : property) {
    if (std::isalnum(static_cast<unsigned char>(byte)) == 0) byte = '_';
  }
  return property;
}

}  // namespace

Environment::Environment(const JobSpec& job, size_t maps)
    : job_(job), job_number_(std::format("local{}_0001", getpid())) {
  Properties properties = job.properties;
  std::vector<std::string> inputs(job.inputs.size());
  std::ranges::transform(job.inputs, inputs.begin(),
                         [](Str input) { return file_uri(local_path(input)); });
  properties.set("mapreduce.input.fileinputformat.inputdir", join(inputs, ","));
  properties.set("mapreduce.output.fileoutputformat.outputdir", file_uri(job.output));
  properties.set("mapreduce.job.working.dir", file_uri("."));
  properties.set("mapreduce.job.maps", std::to_string(maps));
  properties.set_default("mapreduce.job.reduces", "1");
  properties.set_default("mapreduce.job.name", "streamjob");
  properties.set_default("mapreduce.job.user.name", environment_variable("USER"));
  properties.set_default("mapreduce.framework.name", "local");

  size_t longest = kLongestValue;
  if (constexpr Str kLimit = "stream.jobconf.truncate.limit"; properties.text(kLimit) != "-1") {
    longest = std::min(longest, properties.count(kLimit, longest));
  }
  for (const auto& [name, value] : properties.all()) {
    common_[variable_name(name)] = value.substr(0, longest);
  }
  common_["HADOOP_ROOT_LOGGER"] = "";
}

std::string Environment::task_suffix(const TaskId& task) const {
  return std::format("{}_{}_{:06}", job_number_, task.split != nullptr ? 'm' : 'r', task.number);
}

std::string Environment::attempt_name(const TaskId& task) const {
  return std::format("attempt_{}_{}", task_suffix(task), task.attempt);
}

Variables Environment::of(const TaskId& task, const std::filesystem::path& folder,
                          const std::filesystem::path& output_folder) const {
  Variables variables =
      container_variables(job_.properties, task.split != nullptr ? "map" : "reduce", folder);
  for (const auto& [name, value] : common_) variables[name] = value;
  const auto set = [&](const char* name, const char* old_name, const auto& value) {
    variables[name] = variables[old_name] = std::format("{}", value);
  };
  set("mapreduce_job_id", "mapred_job_id", "job_" + job_number_);
  set("mapreduce_task_id", "mapred_tip_id", "task_" + task_suffix(task));
  set("mapreduce_task_attempt_id", "mapred_task_id", attempt_name(task));
  set("mapreduce_task_partition", "mapred_task_partition", task.number);
  set("mapreduce_task_ismap", "mapred_task_is_map", task.split != nullptr);
  set("mapreduce_task_output_dir", "mapred_work_output_dir", file_uri(output_folder));
  if (task.split != nullptr) {
    const Piece& piece = task.split->pieces.front();
    set("mapreduce_map_input_file", "map_input_file", file_uri(piece.file->path));
    set("mapreduce_map_input_start", "map_input_start", piece.start);
    set("mapreduce_map_input_length", "map_input_length", piece.length);
  }
  variables["TMPDIR"] = folder / "tmp";
  for (const auto& [name, value] : job_.variables) variables[name] = value;
  return variables;
}

}  // namespace quern::streaming
