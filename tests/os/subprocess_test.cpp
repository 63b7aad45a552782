#include "os/subprocess.h"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <quern/error.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

namespace quern {
namespace {

Command script(const std::string& text) { return {.arguments = {"sh", "-c", text}}; }

std::string drain(File& file) {
  std::string text(4096, '\0');
  text.resize(file.read(text));
  return text;
}

std::string output_of(const Command& command) {
  Subprocess child(command, {.output = Streams::Pipe{}});
  return drain(child.output());
}

std::string failure_of(const Command& command) {
  try {
    const Subprocess child(command);
  } catch (const Error& error) {
    return error.what();
  }
  return "it started";
}

TEST(Subprocess, ArgumentsStayText) {
  EXPECT_EQ(output_of({.arguments = {"printf", "[%s]", "a b", "", "$HOME;*"}}), "[a b][][$HOME;*]");
}

TEST(Subprocess, AddsToTheEnvironmentAndReplacesWhatItNames) {
  setenv("QUERN_TEST_KEPT", "kept", 1);
  setenv("QUERN_TEST_REPLACED", "old", 1);
  EXPECT_EQ(output_of({.arguments = {"printenv", "QUERN_TEST_KEPT", "QUERN_TEST_REPLACED"},
                       .environment = {{"QUERN_TEST_REPLACED", "new=1"}}}),
            "kept\nnew=1\n");
}

TEST(Subprocess, RunsInTheGivenFolder) {
  EXPECT_EQ(output_of({.arguments = {"pwd", "-P"}, .folder = "/proc"}), "/proc\n");
}

TEST(Subprocess, PipesAllThreeStreams) {
  Subprocess child(script("tr a-z A-Z; echo trouble >&2"),
                   {Streams::Pipe{}, Streams::Pipe{}, Streams::Pipe{}});
  child.input().write("quern");
  child.close_input();
  EXPECT_EQ(drain(child.output()), "QUERN");
  EXPECT_EQ(drain(child.errors()), "trouble\n");
  EXPECT_TRUE(child.wait().succeeded());
}

TEST(Subprocess, JoinsStreamsToFiles) {
  const File input = File::temporary(testing::TempDir());
  File log = File::temporary(testing::TempDir());
  input.write_at(0, "one\n");
  Subprocess(script("cat; echo two >&2"), {input, log, log}).wait();
  lseek(log.descriptor(), 0, SEEK_SET);
  EXPECT_EQ(drain(log), "one\ntwo\n");
}

TEST(Subprocess, NullIsEmptyAndTakesAnything) {
  Subprocess child(script("cat && echo lost >&2 && readlink /proc/self/fd/0 /proc/self/fd/2"),
                   {Streams::Null{}, Streams::Pipe{}, Streams::Null{}});
  EXPECT_EQ(drain(child.output()), "/dev/null\n/dev/null\n");
}

TEST(Subprocess, PassesOnNoOtherDescriptor) {
  const File leaky(open("/dev/null", O_RDONLY), "/dev/null");
  const std::string path = "/proc/self/fd/" + std::to_string(leaky.descriptor());
  EXPECT_EQ(Subprocess({.arguments = {"test", "-e", path}}).wait().code, 1);
}

TEST(Subprocess, ReportsTheExitStatusAsOftenAsAsked) {
  const Subprocess child(script("exit 3"));
  EXPECT_FALSE(child.wait().succeeded());
  EXPECT_EQ(child.wait().describe(), "exited with status 3");
  EXPECT_EQ(child.try_wait().value_or(ExitStatus{}).code, 3);
}

TEST(Subprocess, CanBeSignalledWhileAnotherThreadWaits) {
  const Subprocess child({.arguments = {"sleep", "20"}});
  EXPECT_FALSE(child.try_wait());
  const std::jthread killer([&] { child.signal(SIGTERM); });
  EXPECT_EQ(child.wait().describe(), "was killed by signal 15 (Terminated)");
  EXPECT_FALSE(child.wait().succeeded());
}

TEST(Subprocess, DoesNotInheritBlockedSignalsOrAnIgnoredSigpipe) {
  sigset_t blocked;
  sigset_t earlier_mask;
  sigemptyset(&blocked);
  sigaddset(&blocked, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &blocked, &earlier_mask);
  const auto earlier_handler = std::signal(SIGPIPE, SIG_IGN);
  const Subprocess child({.arguments = {"sleep", "5"}});
  std::signal(SIGPIPE, earlier_handler);
  pthread_sigmask(SIG_SETMASK, &earlier_mask, nullptr);

  child.signal(SIGPIPE);
  EXPECT_EQ(child.wait().signal, SIGPIPE);
}

TEST(Subprocess, LeadsASessionOnlyIfAsked) {
  const Subprocess follower({.arguments = {"sleep", "20"}});
  const Subprocess leader({.arguments = {"sleep", "20"}, .own_session = true});
  EXPECT_EQ(getsid(follower.pid()), getsid(0));
  EXPECT_EQ(getsid(leader.pid()), leader.pid());
}

TEST(Subprocess, DestructionKillsAndReaps) {
  const File log = File::temporary(testing::TempDir());
  const pid_t pid = Subprocess(script("sleep 2; echo survived"), {.output = log}).pid();
  EXPECT_EQ(waitpid(pid, nullptr, WNOHANG), -1);
  EXPECT_EQ(log.status().st_size, 0);
}

TEST(Subprocess, ADetachedChildLivesOn) {
  pid_t pid = 0;
  {
    Subprocess child(script("sleep 0.1; exit 7"));
    pid = child.pid();
    child.detach();
  }
  int status = 0;
  ASSERT_EQ(waitpid(pid, &status, 0), pid);
  EXPECT_EQ(WEXITSTATUS(status), 7);
}

TEST(Subprocess, SaysWhyItCannotStart) {
  EXPECT_EQ(failure_of({.arguments = {"sh"}, .environment = {{"PATH", "/proc/none"}}}),
            "cannot run sh: it is not on the PATH");
  EXPECT_EQ(failure_of({.arguments = {"/dev/null"}}), "cannot run /dev/null: Permission denied");
  EXPECT_EQ(failure_of({.arguments = {"true"}, .folder = "/proc/none"}),
            "cannot enter the working folder of true: No such file or directory");
  EXPECT_EQ(failure_of({.arguments = {"true"},
                        .namespaces = {std::make_shared<File>(File::open("/dev/null"))}}),
            "cannot enter the namespaces of true: Invalid argument");
}

TEST(SubprocessDeathTest, BecomeReplacesTheProcess) {
  EXPECT_EXIT(become(script("echo replaced >&2; exit 5")), testing::ExitedWithCode(5), "replaced");
}

}  // namespace
}  // namespace quern
