import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.streaming.StreamJob;
import org.apache.hadoop.util.ToolRunner;

/**
 * Runs many streaming jobs in one JVM, on Hadoop's local job runner. Each argument is a folder with
 * a file `args` of words ended by NUL. The job's exit status is written to `status` beside it.
 */
public class HadoopJobs {
  public static void main(String[] folders) throws Exception {
    List<Callable<Path>> jobs = new ArrayList<>();
    for (String folder : folders) jobs.add(() -> run(Path.of(folder)));
    // A job mostly sleeps.
    for (var job : Executors.newFixedThreadPool(4).invokeAll(jobs)) job.get();
    System.exit(0);
  }

  private static Path run(Path folder) throws Exception {
    Configuration conf = new Configuration();
    conf.set("hadoop.tmp.dir", folder.resolve("tmp").toString());
    conf.set("mapreduce.jobtracker.staging.root.dir", folder.resolve("staging").toString());
    conf.setInt("mapreduce.task.io.sort.mb", 2);
    conf.setInt("mapreduce.client.completion.pollinterval", 50);
    conf.setInt("mapreduce.client.progressmonitor.pollinterval", 50);
    String[] words = Files.readString(folder.resolve("args")).split("\0");
    int status = ToolRunner.run(conf, new StreamJob(), words);
    return Files.writeString(folder.resolve("status"), Integer.toString(status));
  }
}
