#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "api/exit_status.h"
#include "base/fail.h"
#include "best_ad_command.h"
#include "cluster_command.h"
#include "jobs.h"
#include "streaming_command.h"

namespace quern {
namespace {

struct BuiltInJob {
  Str name;
  void (*function)(Job&);
  const char* summary;
};

constexpr std::array kJobs{
    BuiltInJob{"linecount", jobs::linecount, "Count lines"},
    BuiltInJob{"charcount", jobs::charcount, "Count each letter"},
    BuiltInJob{"wordcount", jobs::wordcount, "Count each word, the commonest first"},
    BuiltInJob{"bigrams", jobs::bigrams, "Count pairs of words, and show the ten commonest"},
    BuiltInJob{"grep", jobs::grep, "List the lines that hold a string or match a pattern"},
    BuiltInJob{"lineindex", jobs::lineindex, "List the lines of each word"},
    BuiltInJob{"index", jobs::index, "List the documents of each word"},
    BuiltInJob{"sort", jobs::sort, "Sort lines by their bytes"},
    BuiltInJob{"merge", jobs::merge, "Join many small files into a few large parts"},
    BuiltInJob{"ratings", jobs::ratings, "Give each movie's mean rating"},
    BuiltInJob{"clickrate", jobs::clickrate,
               "Give the share of impressions clicked, by page and ad"},
    BuiltInJob{"outlinks", jobs::outlinks, "List the hosts that each host of a crawl links to"},
    BuiltInJob{"inlinks", jobs::inlinks, "List the hosts that link to each host"},
    BuiltInJob{"degrees", jobs::degrees, "List the hosts 1, 2, 3, ... links away from a start"},
};

// These read standard input and give no summary. Each is also a program: a link to this one.
constexpr std::array kFilters{
    BuiltInJob{"htmltowords", jobs::htmltowords, "Print the words of the page on standard input"},
    BuiltInJob{"htmltohosts", jobs::htmltohosts, "Print the hosts that it links to"},
};

std::optional<int> run_filter(Str name, int argc, char** argv) {
  const auto* filter = std::ranges::find(kFilters, name, &BuiltInJob::name);
  if (filter == kFilters.end()) return std::nullopt;
  std::vector<const char*> arguments(argv, argv + argc);
  arguments.insert(arguments.begin() + 1, "-q");
  return run(argc + 1, arguments.data(), filter->function, {std::string(name), filter->summary});
}

void print_help() {
  fmt::print("MapReduce jobs, fast.\nUsage: quern JOB [OPTIONS] INPUT...\n\nJobs:\n");
  for (const BuiltInJob& job : kJobs) fmt::print("  {:<12}{}\n", job.name, job.summary);
  fmt::print("\nOther commands:\n");
  for (const BuiltInJob& job : kFilters) fmt::print("  {:<12}{}\n", job.name, job.summary);
  fmt::print(
      "  best-ad     Look up a page's best ads in a database from clickrate\n"
      "  streaming   Run a Hadoop Streaming job, without Hadoop\n"
      "  cluster     Run a Hadoop cluster of your own, for --on hadoop\n"
      "  hadoop      Hadoop's own fs and jar commands\n");
  fmt::print("\n'quern JOB --help' lists a job's options; 'quern --version' gives the version.\n");
}

int dispatch(int argc, char** argv) {
  const Str program = argv[0];
  if (const auto status = run_filter(program.substr(program.rfind('/') + 1), argc, argv))
    return *status;
  if (argc < 2) fail<UsageError>("name a job, as in: quern wordcount FILE");
  const Str name = argv[1];
  if (name == "--help" || name == "-h" || name == "help") {
    print_help();
    return 0;
  }
  if (name == "--version") {
    fmt::print("quern {}\n", QUERN_VERSION);
    return 0;
  }
  if (const auto status = run_filter(name, argc - 1, argv + 1)) return *status;
  if (name == "best-ad") return best_ad_command(argc - 1, argv + 1);
  if (name == "streaming") return streaming_command(argc - 1, argv + 1);
  if (name == "cluster") return cluster_command(argc - 1, argv + 1);
  if (name == "hadoop") return hadoop_command(argc - 1, argv + 1);
  const auto* job = std::ranges::find(kJobs, name, &BuiltInJob::name);
  if (job == kJobs.end()) fail<UsageError>("there is no job called '{}'", name);
  return run(argc - 1, argv + 1, job->function, {fmt::format("quern {}", name), job->summary});
}

}  // namespace
}  // namespace quern

int main(int argc, char** argv) {
  return quern::exit_status_of("quern", [&] { return quern::dispatch(argc, argv); });
}
