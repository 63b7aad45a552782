#include "cluster_command.h"

#include <CLI/CLI.hpp>

#include <print>

#include "base/fail.h"
#include "base/suggestion.h"
#include "hadoop/cluster/cluster.h"
#include "hadoop/cluster/hadoop.h"

namespace quern {
namespace {

using cluster::Folder;
using cluster::Role;

constexpr unsigned kMostWorkers = 32;

constexpr std::string_view kHadoopHelp =
    R"(Hadoop's own commands, on quern's cluster while it runs, else on your Hadoop
Usage:   quern hadoop fs|dfs ARGS...           Files; `fs -help` says how
         quern hadoop jar JAR [CLASS] ARGS...  Run a Java job
Example: quern hadoop fs -put books /books
)";

struct StartOptions {
  std::optional<unsigned> workers;
  bool host_network = false;
  std::optional<std::string> master;
  std::optional<std::string> join;

  void add_to(CLI::App& app) {
    app.add_option("--workers", workers, "DataNode and NodeManager pairs (as last time, or 1)")
        ->type_name("N")
        ->check(CLI::Range(1U, kMostWorkers).description(""));
    auto* open =
        app.add_flag("--host-network", host_network,
                     "No private network: whoever can reach this host can run code as you");
    auto* lead = app.add_option("--master", master, "Be the master of other hosts, at this address")
                     ->type_name("HOST")
                     ->needs(open);
    app.add_option("--join", join, "Run only workers, for the master at this address")
        ->type_name("HOST")
        ->needs(open)
        ->excludes(lead);
  }

  cluster::Topology topology(const Folder& folder) const {
    cluster::Topology result{.host_network = host_network};
    if (const auto& host = master ? master : join) {
      result.role = master ? Role::master : Role::worker;
      result.master = *host;
    }
    result.workers = workers.value_or(std::max(folder.workers(), master ? 0U : 1U));
    return result;
  }
};

int run_format(const Folder& folder, bool force) {
  cluster::format(folder, force);
  std::println(stderr, "Made an empty HDFS in {}.", folder.root().string());
  return 0;
}

int run_start(const Folder& folder, const cluster::Topology& topology) {
  cluster::start(folder, topology);
  std::println(stderr, "The cluster is running {}.", topology.describe());
  if (!topology.host_network) return 0;
  std::print(stderr,
             "Whoever can reach this host can run code as you.\n"
             "HDFS: http://{0}:9870  YARN: http://{0}:8088  Finished jobs: http://{0}:19888\n",
             topology.master);
  return 0;
}

int run_status(const Folder& folder) {
  const auto found = cluster::status(folder);
  std::println("The cluster in {} is {}.", folder.root().string(),
               found ? "running " + found->network : "not running");
  if (!found) return 1;
  for (const auto& [daemon, pid] : found->daemons) {
    std::println("{:16} {}", daemon,
                 pid ? std::to_string(*pid) : "dead; see " + folder.log(daemon).string());
  }
  return found->is_whole() ? 0 : 1;
}

[[noreturn]] void run_shell(std::vector<std::string> arguments) {
  const auto hadoop = running_cluster();
  if (!hadoop) fail("the cluster is not running; run `quern cluster start` first");
  if (arguments.empty()) {
    const std::string preferred = environment_variable("SHELL");
    arguments = {preferred.empty() ? "sh" : preferred};
    std::println(stderr, "This shell is in {}. `exit` leaves it.", hadoop->description);
  }
  Command command = hadoop->launcher;
  command.arguments = std::move(arguments);
  become(command);
}

int run_stop(const Folder& folder) {
  std::println(stderr, "The cluster {}.", cluster::stop(folder) ? "has stopped" : "is not running");
  return 0;
}

}  // namespace

int cluster_command(int argc, char** argv) {
  CLI::App app("A real HDFS and YARN of your own.", "quern cluster");
  app.footer(
      "Example: quern cluster start --workers 2\n"
      "QUERN_CLUSTER_DIR names its folder; by default ~/.local/share/quern/cluster.");
  app.get_formatter()->column_width(18);
  app.set_help_all_flag("--help-all", "The options of each subcommand");
  app.require_subcommand(0, 1);

  bool force = false;
  StartOptions options;
  std::vector<std::string> command;
  app.add_subcommand("format", "Make an empty HDFS")
      ->add_flag("--force", force, "Erase the one that is there");
  options.add_to(*app.add_subcommand("start", "Start the daemons, formatting the first time"));
  app.add_subcommand("status", "List the daemons and their pids");
  app.add_subcommand("shell", "Open a shell in the cluster's network")
      ->footer("`quern cluster shell -- COMMAND...` runs one command there instead.");
  app.add_subcommand("stop", "End the daemons and containers; the data stays");

  // What follows `--` is kept from CLI11, which would take "[a,b]" for a list.
  char** const end = argv + argc;
  char** const dashes = std::find(argv, end, std::string_view("--"));
  if (dashes != end) command.assign(dashes + 1, end);
  try {
    app.parse(static_cast<int>(dashes - argv), argv);
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    std::vector<std::string> known;
    for (const CLI::App* each : app.get_subcommands({})) {
      if (chosen.empty()) known.push_back(each->get_name());
      for (const CLI::Option* option : each->get_options()) known.push_back(option->get_name());
    }
    const std::vector<std::string> unknown = app.remaining(true);
    const std::string hint = unknown.empty() ? "" : did_you_mean(unknown[0], known);
    throw UsageError(error.what() + (hint.empty() ? "; see `quern cluster --help`" : hint));
  }

  if (app.got_subcommand("shell")) run_shell(command);
  if (!command.empty()) fail<UsageError>("only `quern cluster shell` takes a command");
  try {
    const Folder folder = Folder::of_user();
    if (app.got_subcommand("format")) return run_format(folder, force);
    if (app.got_subcommand("start")) return run_start(folder, options.topology(folder));
    if (app.got_subcommand("status")) return run_status(folder);
    if (app.got_subcommand("stop")) return run_stop(folder);
  } catch (const std::filesystem::filesystem_error& error) {
    fail("cannot use {}: {}", error.path1().string(), error.code().message());
  }
  fail<UsageError>("`quern cluster` needs one of format, start, status, shell and stop");
}

int hadoop_command(int argc, char** argv) {
  std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.empty()) fail<UsageError>("`quern hadoop` needs a command: fs, dfs or jar");
  if (arguments[0].starts_with("--help") || arguments[0] == "-h") {
    std::print("{}", kHadoopHelp);
    return 0;
  }
  if (arguments[0] == "dfs") arguments[0] = "fs";  // Hadoop 3 warns of the old name
  const Hadoop hadoop = find_hadoop();
  std::println(stderr, "Using {}.", hadoop.description);
  become(hadoop.command(arguments));
}

}  // namespace quern
