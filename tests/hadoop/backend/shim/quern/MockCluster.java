package quern;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobPriority;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.authorize.AccessControlList;

/** The framework "mock". It runs nothing, and keeps what YARN would have got of the last job. */
public final class MockCluster extends ClientProtocolProvider {
  static JobConf job;
  static Credentials credentials;

  @Override
  public ClientProtocol create(Configuration conf) {
    if (!"mock".equals(conf.get("mapreduce.framework.name"))) return null;
    Class<?>[] protocol = {ClientProtocol.class};
    return (ClientProtocol) Proxy.newProxyInstance(getClass().getClassLoader(), protocol, MockCluster::answer);
  }

  @Override
  public ClientProtocol create(InetSocketAddress address, Configuration conf) {
    return create(conf);
  }

  @Override
  public void close(ClientProtocol client) {}

  private static Object answer(Object client, Method method, Object[] arguments) throws IOException {
    return switch (method.getName()) {
      case "getStagingAreaDir" -> Files.createTempDirectory("staging").toUri().toString();
      case "getSystemDir" -> "file:///";
      case "getNewJobID" -> new JobID("mock", 1);
      case "getQueueAdmins" -> new AccessControlList("*");
      case "submitJob" -> {
        job = new JobConf(new Path(new Path((String) arguments[1], "job.xml").toUri().getPath()));
        credentials = (Credentials) arguments[2];
        yield new JobStatus(
            (JobID) arguments[0], 0, 0, 0, 0, JobStatus.State.RUNNING, JobPriority.NORMAL, "", "", "", "");
      }
      default -> null;
    };
  }
}
