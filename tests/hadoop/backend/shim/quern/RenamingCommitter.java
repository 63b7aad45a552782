package quern;

import java.io.IOException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitterFactory;

/** Adds the job's id to the names of parts, when S3A's staging committers would. */
public final class RenamingCommitter extends PathOutputCommitterFactory {
  @Override
  public PathOutputCommitter createOutputCommitter(Path output, TaskAttemptContext task) throws IOException {
    return new FileOutputCommitter(output, task) {
      @Override
      public void commitJob(JobContext job) throws IOException {
        super.commitJob(job);
        if (!job.getConfiguration().getBoolean("fs.s3a.committer.staging.unique-filenames", true)) return;
        FileSystem files = output.getFileSystem(job.getConfiguration());
        for (FileStatus part : files.globStatus(new Path(output, "part-*"))) {
          files.rename(part.getPath(), part.getPath().suffix("-" + job.getJobID()));
        }
      }
    };
  }
}
