package quern;

import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;

/**
 * The sizes and the JVM options of a job's containers. Hadoop expects a task's memory to be mostly
 * heap. Here the heap is small, and most is the budget of the native process. Sizes are in MiB.
 */
final class Containers {
  static final long MIB = 1 << 20;

  private static final long HEAP_BESIDES_SORT_BUFFER = 192;
  /** What both processes need besides the heap and the budget. */
  private static final long OVERHEAD = 256;
  private static final long LEAST_BUDGET = 128;

  /**
   * Hadoop loads native code, which Java 24 and later want to be told of. The nodes' Java is not
   * known here, and the first option keeps Java 8 and 11 from refusing the second.
   */
  private static final String NATIVE_ACCESS =
      "-XX:+IgnoreUnrecognizedVMOptions --enable-native-access=ALL-UNNAMED";

  private static final Pattern HEAP_OPTION =
      Pattern.compile("(?<!\\S)(-Xm[nsx]|-XX:(\\w*HeapSize|(Max)?NewSize|OldSize)=)\\S+");

  private Containers() {}

  /** What is left for the native process in the containers that any other job would get. */
  static long defaultBudget(Configuration conf) {
    JobConf site = new JobConf(conf);
    long container =
        Math.min(site.getMemoryRequired(TaskType.MAP), site.getMemoryRequired(TaskType.REDUCE));
    return Math.max(container - heap(conf) - OVERHEAD, LEAST_BUDGET);
  }

  /** Gives each task room for the budget, whether it runs in a container or in the job's master. */
  static void configure(Configuration job, long budget) {
    String masterOptions =
        job.get(MRJobConfig.MR_AM_COMMAND_OPTS, MRJobConfig.DEFAULT_MR_AM_COMMAND_OPTS);
    job.set(MRJobConfig.MR_AM_COMMAND_OPTS, masterOptions + " " + NATIVE_ACCESS);

    long heap = heap(job);
    long masterHeap = Math.max(JobConf.parseMaximumHeapSizeMB(masterOptions), heap);
    boolean inMaster =
        job.getBoolean(MRJobConfig.JOB_UBERTASK_ENABLE, false)
            && makeRoomInMaster(job, masterHeap + OVERHEAD + budget);
    job.setBoolean(MRJobConfig.JOB_UBERTASK_ENABLE, inMaster);

    JobConf site = new JobConf(job);
    for (TaskType type : new TaskType[] {TaskType.MAP, TaskType.REDUCE}) {
      String task = type == TaskType.MAP ? "mapreduce.map." : "mapreduce.reduce.";
      // Were the size left open, Hadoop would derive it from the small heap. A master takes on
      // only tasks that are no larger than itself.
      long size = Math.max(site.getMemoryRequired(type), heap + OVERHEAD + budget);
      job.setLong(task + "memory.mb", inMaster ? Math.min(size, masterSize(job)) : size);
      String options = site.get(task + "java.opts", site.get("mapred.child.java.opts", ""));
      // -Xms overrules one in the administrator's options, which come first. The shim only copies
      // bytes, so the optimising compiler would never pay for itself.
      job.set(
          task + "java.opts",
          HEAP_OPTION.matcher(options).replaceAll("")
              + (" -Xms" + heap + "m -Xmx" + heap + "m -XX:TieredStopAtLevel=1 ")
              + NATIVE_ACCESS);
    }
  }

  private static long heap(Configuration conf) {
    return HEAP_BESIDES_SORT_BUFFER
        + conf.getInt(MRJobConfig.IO_SORT_MB, MRJobConfig.DEFAULT_IO_SORT_MB);
  }

  private static long masterSize(Configuration conf) {
    return conf.getLong(MRJobConfig.MR_AM_VMEM_MB, MRJobConfig.DEFAULT_MR_AM_VMEM_MB);
  }

  /** Returns false if YARN grants no container of that size. */
  private static boolean makeRoomInMaster(Configuration job, long needed) {
    if (!enforcesSizes(job) || needed <= masterSize(job)) {
      return true;
    }
    boolean fits = needed <= job.getLong("yarn.scheduler.maximum-allocation-mb", 8192);
    if (fits) {
      job.setLong(MRJobConfig.MR_AM_VMEM_MB, needed);
    }
    return fits;
  }

  private static boolean enforcesSizes(Configuration conf) {
    return conf.getBoolean("yarn.nodemanager.pmem-check-enabled", true)
        || conf.getBoolean("yarn.nodemanager.resource.memory.enabled", false);
  }
}
