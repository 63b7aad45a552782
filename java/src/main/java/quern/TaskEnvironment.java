package quern;

import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.yarn.util.Apps;

/**
 * The variables of mapreduce.map.env and its like. YARN sets them when it starts a task's
 * container, so a task that runs in the job's master or in the local runner would lack them.
 */
final class TaskEnvironment {
  private TaskEnvironment() {}

  /** Shell commands that set them as YARN's launch script does. Empty if that script has run. */
  static String exports(Configuration conf, TaskType type) {
    boolean isLocal =
        conf.get(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME)
            .equals(MRConfig.LOCAL_FRAMEWORK_NAME);
    if (!isLocal && !conf.getBoolean("mapreduce.task.uberized", false)) {
      return "";
    }
    Map<String, String> variables = new TreeMap<>();
    Apps.setEnvFromInputProperty(variables, MRJobConfig.MAPRED_ADMIN_USER_ENV, null, conf, ":");
    String property = type == TaskType.MAP ? MRJobConfig.MAP_ENV : MRJobConfig.REDUCE_ENV;
    Apps.setEnvFromInputProperty(variables, property, conf.get("mapred.child.env"), conf, ":");

    StringBuilder script = new StringBuilder();
    variables.forEach(
        (name, value) -> {
          String forShell = value.replaceAll("\\{\\{(\\w+)\\}\\}", "\\${$1}");
          script.append("export ").append(name).append("=\"").append(forShell).append("\"\n");
        });
    return script.toString();
  }
}
