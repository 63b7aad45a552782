#include "hadoop/cluster/software.h"

#include <sys/file.h>

#include <format>
#include <print>
#include <regex>

#include "base/fail.h"
#include "base/hash.h"
#include "hadoop/cluster/folder.h"
#include "os/subprocess.h"
#include "os/text_file.h"

namespace quern::cluster {
namespace {

namespace fs = std::filesystem;

constexpr char kPom[] = {
#embed "embedded/pom.xml" suffix(, 0)
};

constexpr int kOldestJava = 25;
constexpr std::string_view kJavaHint =
    "Get it from https://adoptium.net, or as conda-forge's openjdk";

fs::path find_java() {
  fs::path home = environment_variable("JAVA_HOME");
  if (home.empty()) {
    const auto program = find_program("java");
    if (!program) fail("the cluster needs Java {} or later. {}", kOldestJava, kJavaHint);
    home = fs::canonical(*program).parent_path().parent_path();
  }
  const std::string release = read_text(home / "release");
  std::smatch version;
  if (!std::regex_search(release, version, std::regex("JAVA_VERSION=\"([0-9]{1,4})")) ||
      std::stoi(version[1]) < kOldestJava) {
    fail("the cluster needs Java {} or later, which is not what {} holds; set JAVA_HOME. {}",
         kOldestJava, home.string(), kJavaHint);
  }
  return absolute(home);
}

// Leaves the jars in `work`/lib.
void run_maven(const fs::path& work, const fs::path& java_home) {
  if (!find_program("mvn"))
    fail("the cluster needs Maven to fetch Hadoop. On Debian: apt-get install maven");
  std::println(stderr, "Fetching Hadoop with Maven. This happens once.");
  remove_all(work);
  create_directory(work);
  write_text(work / "pom.xml", kPom);
  const File log = File::create(work / "maven.log");
  const Command maven{.arguments = {"mvn", "--batch-mode", "--no-transfer-progress"},
                      .environment = {{"JAVA_HOME", java_home}},
                      .folder = work};
  const ExitStatus status = Subprocess(maven, {Streams::Null{}, log, log}).wait();
  if (!status.succeeded()) {
    fail("cannot fetch Hadoop: Maven {}. {}", status.describe(), end_of_log(log.name()));
  }
}

fs::path fetch_jars(const fs::path& java_home) {
  // Named after the list of jars, so that different versions of quern can share the cache.
  const fs::path entry = cache_folder() / std::format("hadoop-{:016x}", hash_bytes(kPom));
  fs::path jars = entry / "lib";
  create_directories(entry);
  const File lock = File::open(entry);
  if (flock(lock.descriptor(), LOCK_EX) != 0) fail_errno("cannot lock {}", lock.name());
  if (!exists(jars)) {
    const fs::path work = entry / "fetching";
    run_maven(work, java_home);
    fs::rename(work / "lib", jars);
    remove_all(work);
  }
  return jars;
}

}  // namespace

Software obtain_software() {
  const fs::path java_home = find_java();
  return {java_home, fetch_jars(java_home)};
}

}  // namespace quern::cluster
