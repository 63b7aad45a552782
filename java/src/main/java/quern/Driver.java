package quern;

import java.io.Closeable;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.security.TokenCache;

/**
 * Hadoop's client, on behalf of the quern process that started it. However that process ends, the
 * pipe closes, and this one kills the running job and removes the scratch folders.
 */
public final class Driver {
  private final Configuration conf;
  private final FileService files;
  private final Semaphore ended = new Semaphore(0);
  private final List<Path> scratch = new ArrayList<>();
  private final List<TaskInput.Split> splits = new ArrayList<>();
  private long budget; // of each task's native process, in bytes
  private Job running;

  Driver(Configuration conf) {
    this.conf = conf;
    files = new FileService(conf);
  }

  public static void main(String[] arguments) throws Exception {
    FileOutputStream out = new FileOutputStream(FileDescriptor.out);
    System.setOut(System.err);
    out.write("quern driver ready\n".getBytes(StandardCharsets.US_ASCII));
    new Driver(new JobConf()).serve(System.in, out);
  }

  /** Answers requests until the pipe closes, and cleans up. */
  @SuppressWarnings("try")
  void serve(InputStream in, OutputStream out) throws IOException {
    try (Closeable done = ended::release;
        Closeable tidy = this::cleanUp) {
      serve(new Channel(in, out));
    }
  }

  void awaitEnd() {
    ended.acquireUninterruptibly();
  }

  private void serve(Channel channel) throws IOException {
    for (Channel.Request request; (request = channel.receive()) != null; ) {
      Object[] results;
      try {
        results = answer(request);
      } catch (Exception failure) {
        channel.reply("error", failure.getMessage() == null ? failure : failure.getMessage());
        continue;
      }
      channel.reply("ok", results);
    }
  }

  private Object[] answer(Channel.Request request) throws Exception {
    switch (request.verb()) {
      case "budget":
        return new Object[] {chooseBudget(request.number(0))};
      case "get":
        return new Object[] {conf.get(request.text(0), "")};
      case "set":
        conf.set(request.text(0), request.text(1));
        return Channel.NOTHING;
      case "make-scratch":
        return new Object[] {makeScratch(new Path(request.text(0)))};
      case "add-map":
        splits.add(TaskInput.Split.of(request, conf));
        return Channel.NOTHING;
      case "submit":
        return new Object[] {submit(request)};
      case "poll":
        return poll();
      case "history":
        return JobHistory.of(request.text(0), conf);
      default:
        return files.answer(request);
    }
  }

  private long chooseBudget(long wanted) {
    budget = wanted > 0 ? wanted : Containers.defaultBudget(conf) * Containers.MIB;
    return budget;
  }

  private Path makeScratch(Path relative) throws IOException {
    FileSystem system = relative.getFileSystem(conf);
    Path path = system.makeQualified(relative);
    system.mkdirs(path.getParent());
    scratch.add(path);
    if (!system.mkdirs(path, new FsPermission((short) 0700))) {
      throw new IOException("cannot create " + path);
    }
    return path;
  }

  /** The arguments: the bundle, the output folder, then the job's properties and their values. */
  private String submit(Channel.Request request) throws Exception {
    Job job = Job.getInstance(conf);
    for (int i = 2; i < request.arguments(); i += 2) {
      job.getConfiguration().set(request.text(i), request.text(i + 1));
    }
    Containers.configure(job.getConfiguration(), (budget + Containers.MIB - 1) / Containers.MIB);
    // Tasks have no Kerberos ticket. They use only file systems that the client has used already,
    // to list the inputs or to fill the scratch folder. Hadoop sees to that of the output.
    TokenCache.obtainTokensForNamenodes(
        job.getCredentials(), files.fileSystemsUsed(), job.getConfiguration());
    job.setJarByClass(Driver.class);
    job.setInputFormatClass(TaskInput.class);
    job.setMapperClass(MapShim.class);
    job.setMapOutputKeyClass(BytesWritable.class);
    job.setMapOutputValueClass(BytesWritable.class);
    job.setPartitionerClass(MapShim.ByKeyPrefix.class);
    job.setReducerClass(ReduceShim.class);
    job.setOutputFormatClass(TaskOutput.class);
    FileOutputFormat.setOutputPath(job, new Path(request.text(1)));
    job.addCacheArchive(URI.create(new Path(request.text(0)).toUri() + "#" + NativeTask.BUNDLE));

    TaskInput.offer(splits);
    splits.clear();
    job.submit();
    running = job;
    return job.getJobID().toString();
  }

  /** The state, the share of the work that is done in thousandths, and why the job failed. */
  private Object[] poll() throws Exception {
    JobStatus status = running.getStatus();
    float done =
        running.getNumReduceTasks() == 0
            ? status.getMapProgress()
            : (status.getMapProgress() + status.getReduceProgress()) / 2;
    if (status.isJobComplete()) {
      running = null;
    }
    return new Object[] {status.getState(), (int) (1000 * done), "" + status.getFailureInfo()};
  }

  private void cleanUp() throws IOException {
    files.close();
    try {
      if (running != null) {
        running.killJob();
      }
    } finally {
      for (Path path : scratch) {
        if (!files.holdsResult(path)) {
          path.getFileSystem(conf).delete(path, true);
        }
      }
    }
  }
}
