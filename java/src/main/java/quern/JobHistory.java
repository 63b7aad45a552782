package quern;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Cluster;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.TaskReport;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter;

/** What Hadoop remembers of a job that has ended. */
final class JobHistory {
  private JobHistory() {}

  /**
   * Five results for each task and counter: "map", "reduce" or "counter", a name, the milliseconds
   * of its start and its end, and the bytes that it read or its total. None if the job is unknown,
   * as it is in local mode or without a history server.
   */
  static Object[] of(String id, Configuration conf) throws InterruptedException {
    List<Object> results = new ArrayList<>();
    try {
      Job job = new Cluster(conf).getJob(JobID.forName(id));
      if (job == null) {
        return Channel.NOTHING;
      }
      addTasks(job, TaskType.MAP, "map", FileInputFormatCounter.BYTES_READ, results);
      addTasks(job, TaskType.REDUCE, "reduce", TaskCounter.REDUCE_SHUFFLE_BYTES, results);
      if (job.getCounters() != null) {
        for (CounterGroup group : job.getCounters()) {
          for (Counter counter : group) {
            String name = group.getDisplayName().trim() + ": " + counter.getDisplayName();
            Collections.addAll(results, "counter", name, 0, 0, counter.getValue());
          }
        }
      }
    } catch (IOException unknown) {
      return Channel.NOTHING;
    }
    return results.toArray();
  }

  private static void addTasks(
      Job job, TaskType type, String kind, Enum<?> bytes, List<Object> results)
      throws IOException, InterruptedException {
    for (TaskReport task : job.getTaskReports(type)) {
      Collections.addAll(
          results,
          kind,
          kind + " " + task.getTaskID().getId(),
          task.getStartTime(),
          task.getFinishTime(),
          task.getTaskCounters().findCounter(bytes).getValue());
    }
  }
}
