package quern;

import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;

/**
 * Takes no records. A task writes files of its own into its attempt's folder, and Hadoop's committer
 * keeps those of one successful attempt.
 */
public final class TaskOutput extends FileOutputFormat<Object, Object> {
  @Override
  public RecordWriter<Object, Object> getRecordWriter(TaskAttemptContext context) {
    return new NullOutputFormat<Object, Object>().getRecordWriter(context);
  }
}
