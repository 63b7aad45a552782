
#include <algorithm>
#include <array>
#include <format>
#include <print>

#include "app/exit_status.h"
#include "base/fail.h"
#include "base/suggestion.h"
#include "best_ad_command.h"
#include "cluster_command.h"
#include "jar_path.h"
#include "jobs.h"
#include "streaming/streaming_command.h"

namespace quern {
namespace {

struct BuiltInJob {
  Str name;
  void (*function)(Job&);
  const char* summary;
  const char* example;
};

constexpr auto kJobs = std::to_array<BuiltInJob>({
    {"linecount", jobs::linecount, "Count lines", "logs/"},
    {"charcount", jobs::charcount, "Count each letter", "book.txt"},
    {"wordcount", jobs::wordcount, "Count each word, the commonest first", "--top 10 books/"},
    {"bigrams", jobs::bigrams, "Count pairs of words, and show the ten commonest",
     "-n 3 --top 20 books/"},
    {"grep", jobs::grep, "List the lines that hold a string or match a pattern",
     "-E 'mill(er|stone)' books/"},
    {"lineindex", jobs::lineindex, "List the lines of each word", "--min-length 4 book.txt"},
    {"index", jobs::index, "List the documents of each word", "--words letters -o index books/"},
    {"sort", jobs::sort, "Sort lines by their bytes", "--memory 1G -o sorted rows.tsv.gz"},
    {"merge", jobs::merge, "Join many small files into a few large parts",
     "--reducers 4 -o merged logs/"},
    {"ratings", jobs::ratings, "Give each movie's mean rating",
     "--columns user,movie,rating,time u.data"},
    {"clickrate", jobs::clickrate, "Give the share of impressions clicked, by page and ad",
     "--counts impressions/ clicks/"},
    {"outlinks", jobs::outlinks, "List the hosts that each host of a crawl links to",
     "crawl.warc.gz"},
    {"inlinks", jobs::inlinks, "List the hosts that link to each host", "mirror/"},
    {"degrees", jobs::degrees, "List the hosts 1, 2, 3, ... links away from a start",
     "--from example.org crawl.warc.gz"},
});

// These read standard input and give no summary. Each is also a program: a link to this one.
constexpr auto kFilters = std::to_array<BuiltInJob>({
    {"htmltowords", jobs::htmltowords, "Print the words of the page on standard input",
     "< page.html"},
    {"htmltohosts", jobs::htmltohosts, "Print the linked hosts of the page on standard input",
     "< page.html"},
});

struct OtherCommand {
  Str name;
  int (*function)(int argc, char** argv);
  const char* summary;
};

constexpr auto kOtherCommands = std::to_array<OtherCommand>({
    {"best-ad", best_ad_command, "Look up a page's best ads in a database from clickrate"},
    {"streaming", streaming_command, "Run a Hadoop Streaming job, without Hadoop"},
    {"cluster", cluster_command, "Run a Hadoop cluster of your own, for --on hadoop"},
    {"hadoop", hadoop_command, "Hadoop's own fs and jar commands"},
});

void for_each_command(std::function_ref<void(Str name, Str summary)> visit) {
  for (const BuiltInJob& job : kJobs) visit(job.name, job.summary);
  for (const BuiltInJob& job : kFilters) visit(job.name, job.summary);
  for (const OtherCommand& command : kOtherCommands) visit(command.name, command.summary);
}

int run_built_in(const BuiltInJob& job, std::string name, std::span<const char* const> words) {
  return run(static_cast<int>(words.size()), words.data(), job.function,
             {std::move(name), job.summary, job.example}, jar_of_command().c_str());
}

std::optional<int> run_filter(Str name, int argc, char** argv) {
  const auto* filter = std::ranges::find(kFilters, name, &BuiltInJob::name);
  if (filter == kFilters.end()) return std::nullopt;
  std::vector<const char*> words(argv, argv + argc);
  words.insert(words.begin() + 1, "-q");
  return run_built_in(*filter, std::string(name), words);
}

void print_help() {
  std::println("MapReduce jobs, fast\nUsage: quern JOB [OPTIONS] INPUT...\n");
  for_each_command([](Str name, Str summary) { std::println("  {:<13}{}", name, summary); });
  std::println("'quern JOB --help' lists a job's options; 'quern --version' gives the version.");
}

[[noreturn]] void refuse_job(Str typed) {
  std::vector<std::string> names{"--help", "--version"};
  for_each_command([&](Str name, Str /*summary*/) { names.emplace_back(name); });
  fail<UsageError>("there is no job called '{}'{}", typed, did_you_mean(typed, names));
}

// argv[0] is the command's name.
int run_command(int argc, char** argv) {
  const Str name = argv[0];
  if (const auto status = run_filter(name, argc, argv)) return *status;
  const auto* other = std::ranges::find(kOtherCommands, name, &OtherCommand::name);
  if (other != kOtherCommands.end()) return other->function(argc, argv);
  const auto* job = std::ranges::find(kJobs, name, &BuiltInJob::name);
  if (job == kJobs.end()) refuse_job(name);
  return run_built_in(*job, std::format("quern {}", name), {argv, argv + argc});
}

int dispatch(int argc, char** argv) {
  const Str program = argv[0];
  if (const auto status = run_filter(program.substr(program.rfind('/') + 1), argc, argv))
    return *status;
  if (argc < 2) fail<UsageError>("name a job, as in: quern wordcount FILE");
  const Str first = argv[1];
  if (first == "help" && argc > 2) {
    std::string help = "--help";
    return run_command(2, std::array{argv[2], help.data()}.data());
  }
  if (first == "--help" || first == "-h" || first == "help") {
    print_help();
  } else if (first == "--version") {
    std::println("quern {}", QUERN_VERSION);
  } else {
    return run_command(argc - 1, argv + 1);
  }
  return 0;
}

}  // namespace
}  // namespace quern

int main(int argc, char** argv) {
  return quern::exit_status_of("quern", [&] { return quern::dispatch(argc, argv); });
}
