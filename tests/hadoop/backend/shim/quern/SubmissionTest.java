package quern;

import static quern.Tests.expect;
import static quern.Tests.expectEqual;
import static quern.Tests.expectPart;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.security.UserGroupInformation;

/** What YARN is asked for, on sites that are set up in various ways. */
final class SubmissionTest {
  private static final String MASTER_SIZE = "yarn.app.mapreduce.am.resource.mb";
  private static final String IN_MASTER = "mapreduce.job.ubertask.enable";

  private final Configuration site = new JobConf(ObjectStore.configuration());

  SubmissionTest() {
    site.set("mapreduce.framework.name", "mock");
    site.set("mapreduce.task.io.sort.mb", "64");
  }

  public void takesATokenForEachFileSystem() throws IOException {
    System.setProperty("java.security.krb5.realm", "TEST");
    System.setProperty("java.security.krb5.kdc", "127.0.0.1"); // nobody logs in, so it is not asked
    site.set("hadoop.security.authentication", "kerberos");
    site.set("hadoop.security.auth_to_local", "RULE:[1:$1]");
    site.set("mapreduce.jobtracker.kerberos.principal", "yarn");
    site.set("yarn.resourcemanager.principal", "yarn");
    site.set("yarn.resourcemanager.address", "127.0.0.1:8032");
    UserGroupInformation.setConfiguration(site);
    UserGroupInformation.setLoginUser(UserGroupInformation.createRemoteUser(System.getProperty("user.name")));
    try {
      submit(0);
    } finally {
      UserGroupInformation.reset();
    }
    expectEqual(
        List.of("store://input", "store://more-input", "store://output", "store://scratch"),
        MockCluster.credentials.getAllTokens().stream().map(token -> "" + token.getService()).sorted().toList());
  }

  public void aSiteWithoutSizesGetsHadoopsUsualContainer() throws IOException {
    expectEqual(512L, submit(0));
    expectContainers(1024, 256);
  }

  public void theBudgetFollowsFromTheSitesContainer() throws IOException {
    site.set("mapreduce.map.memory.mb", "4096");
    site.set("mapreduce.reduce.memory.mb", "4096");
    expectEqual(3584L, submit(0));
    expectContainers(4096, 256);
    expectEqual(64L, submit(64)); // the rest is for what the job's own code allocates
    expectContainers(4096, 256);
  }

  public void aContainerGrowsToHoldTheBudgetAndTheSortBuffer() throws IOException {
    site.set("mapreduce.map.memory.mb", "256");
    site.set("mapreduce.reduce.memory.mb", "256");
    expectEqual(128L, submit(0));
    expectContainers(640, 256);
    site.set("mapreduce.task.io.sort.mb", "512");
    expectEqual(2048L, submit(2048));
    expectContainers(3008, 704);
  }

  public void theSitesOptionsStayButForTheHeaps() throws Exception {
    site.set("mapreduce.admin.map.child.java.opts", "-Xms512m");
    site.set("mapred.child.java.opts", "-Xms2g -Xmx2g -Xmn1g -XX:MaxNewSize=1g -Dsite=kept");
    expectEqual(2048L, submit(0));
    expectContainers(2560, 256);

    String options = MockCluster.job.getTaskJavaOpts(TaskType.MAP).replace("<ADD_OPENS>", "");
    expectPart("-Dsite=kept", options);
    Process java = new ProcessBuilder(("java " + options + " -version").split(" +")).redirectErrorStream(true).start();
    String said = new String(java.getInputStream().readAllBytes());
    expect(java.waitFor() == 0 && !said.contains("warning"), said);
  }

  public void nativeAccessIsAskedForInAWayThatJava8Ignores() throws IOException {
    submit(0);
    for (String property :
        List.of("mapreduce.map.java.opts", "mapreduce.reduce.java.opts", "yarn.app.mapreduce.am.command-opts")) {
      expectPart("-XX:+IgnoreUnrecognizedVMOptions --enable-native-access=ALL-UNNAMED", MockCluster.job.get(property));
    }
  }

  public void aMasterThatRunsTheTasksHasRoomForThem() throws IOException {
    site.set(IN_MASTER, "true");
    submit(0);
    expectEqual("true", MockCluster.job.get(IN_MASTER));
    expectEqual("1792", MockCluster.job.get(MASTER_SIZE)); // its heap is 1024
    submit(7600);
    expectEqual("false", MockCluster.job.get(IN_MASTER));
    expectEqual("1536", MockCluster.job.get(MASTER_SIZE));
  }

  public void aMasterStaysSmallWhereSizesAreNotEnforced() throws IOException {
    site.set(IN_MASTER, "true");
    site.set(MASTER_SIZE, "384");
    site.set("yarn.nodemanager.pmem-check-enabled", "false");
    submit(0);
    expectEqual("384", MockCluster.job.get(MASTER_SIZE));
    expectContainers(384, 256);
  }

  /** Makes the requests that quern does. The budgets, wanted and returned, are in MiB. */
  private long submit(long budget) throws IOException {
    String bundle = "store://scratch/bundle.zip";
    List<String> replies =
        new Session()
            .ask("budget", Long.toString(budget << 20))
            .ask("status", "store://input/a")
            .ask("glob", "store://more-input/*")
            .ask("create-zip", bundle)
            .ask("close", bundle)
            .ask("add-map", "work", "0", "", "0")
            .ask("submit", bundle, "store://output/result")
            .run(site);
    expectEqual("ok job_mock_0001", replies.getLast());
    return replies.getFirst().startsWith("ok") ? Long.parseLong(replies.getFirst().substring(3)) >> 20 : -1;
  }

  private static void expectContainers(int size, int heap) {
    for (TaskType type : List.of(TaskType.MAP, TaskType.REDUCE)) {
      expectEqual(size, MockCluster.job.getMemoryRequired(type));
      expectEqual(heap, JobConf.parseMaximumHeapSizeMB(MockCluster.job.getTaskJavaOpts(type)));
    }
  }
}
