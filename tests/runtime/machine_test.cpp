#include "runtime/machine.h"

#include <gtest/gtest.h>

#include "support/scratch.h"

namespace quern::test {
namespace {

TEST(Machine, HeedsTheTightestLimitOfCgroupsV2) {
  const Scratch scratch;
  write_file("proc/self/cgroup", "0::/outer/inner\n");
  write_file("sys/fs/cgroup/outer/memory.max", "123456789\n");
  write_file("sys/fs/cgroup/outer/cpu.max", "50000 100000\n");
  write_file("sys/fs/cgroup/outer/inner/memory.max", "max\n");
  write_file("sys/fs/cgroup/outer/inner/cpu.max", "max 100000\n");
  EXPECT_EQ(usable_memory("."), 123456789);
  EXPECT_EQ(usable_cpus("."), 1);
}

TEST(Machine, HeedsCgroupsV1) {
  const Scratch scratch;
  write_file("proc/self/cgroup", "3:cpuset:/other\n2:cpu,cpuacct:/job\n1:memory:/job\n");
  write_file("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "1000000\n");
  write_file("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_period_us", "100000\n");
  write_file("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(usable_memory("."), 1000000);
  EXPECT_EQ(usable_cpus("."), usable_cpus("nowhere"));
  write_file("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us", "100000\n");
  EXPECT_EQ(usable_cpus("."), 1);
}

}  // namespace
}  // namespace quern::test
