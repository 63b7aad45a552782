package quern;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/**
 * Runs a built-in job from {@code hadoop jar}. It unpacks the quern command that the jar carries,
 * starts it, and serves as its {@link Driver}. A property quern.NAME becomes the option --NAME.
 */
public final class BundledJob extends Configured implements Tool {
  private static final String OPTION_PREFIX = "quern.";
  private static final int BEFORE_FILE_SYSTEMS_CLOSE = 100;

  private final String name;
  private final String[] operands;

  /** The last operand is the output. */
  public BundledJob(String name, String... operands) {
    this.name = name;
    this.operands = operands.clone();
  }

  @Override
  public int run(String[] paths) throws Exception {
    if (paths.length != operands.length) {
      System.err.printf(
          "Usage: hadoop jar build.jar %s [GENERIC OPTIONS] %s%n", name, String.join(" ", operands));
      System.err.println("-D quern.NAME=VALUE sets an option, as in -D quern.bad-records=skip");
      ToolRunner.printGenericCommandUsage(System.err);
      return 2;
    }
    File folder = Files.createTempDirectory("quern").toFile();
    try {
      Process process = start(unpack(folder), arguments(paths));
      // On Ctrl-C the driver still has to kill the job and remove the scratch folders.
      Driver driver = new Driver(new JobConf(getConf()));
      ShutdownHookManager.get()
          .addShutdownHook(
              () -> {
                process.destroyForcibly();
                driver.awaitEnd();
                FileUtil.fullyDelete(folder);
              },
              BEFORE_FILE_SYSTEMS_CLOSE);
      driver.serve(process.getInputStream(), process.getOutputStream());
      return process.waitFor();
    } finally {
      FileUtil.fullyDelete(folder);
    }
  }

  private static File unpack(File folder) throws IOException {
    try (InputStream zip = BundledJob.class.getResourceAsStream("/native.zip")) {
      if (zip == null) {
        throw new IOException("this jar lacks quern's program; use build.jar");
      }
      FileUtil.unZip(zip, folder);
    }
    File bundle = new File(folder, "native");
    if (!new File(bundle, "loader").setExecutable(true)) {
      throw new IOException("cannot make a program in " + folder + " executable");
    }
    return bundle;
  }

  private static Process start(File bundle, List<String> arguments) throws IOException {
    String script = "exec \"$0/loader\" --library-path \"$0\" \"$0/program\" \"$@\"";
    List<String> command =
        new ArrayList<>(Arrays.asList("/bin/sh", "-c", script + " 3<&0 4>&1 </dev/null >&2"));
    command.add(bundle.getPath());
    command.addAll(arguments);
    ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().put("QUERN_CLIENT_BUNDLE", bundle.getPath());
    return builder.start();
  }

  private List<String> arguments(String[] paths) throws IOException {
    Configuration conf = getConf();
    List<String> arguments = new ArrayList<>(Arrays.asList(name.toLowerCase(Locale.ROOT), "--on=hadoop"));
    for (Map.Entry<String, String> property : conf) {
      String key = property.getKey();
      String value = conf.get(key);
      if (key.startsWith(OPTION_PREFIX) && !key.equals("quern.scratch")) {
        arguments.add("--" + key.substring(OPTION_PREFIX.length()) + "=" + value);
      } else if (isFromCommandLine(key)) {
        boolean reducers = key.equals("mapreduce.job.reduces");
        arguments.addAll(Arrays.asList(reducers ? "--reducers" : "-D", reducers ? value : key + "=" + value));
      }
    }
    arguments.addAll(Arrays.asList("-o", inFull(paths[paths.length - 1])));
    for (int i = 0; i + 1 < paths.length; i++) {
      arguments.add(inFull(paths[i]));
    }
    return arguments;
  }

  private boolean isFromCommandLine(String key) {
    String[] sources = getConf().getPropertySources(key);
    return sources != null && Arrays.asList(sources).contains("from command line");
  }

  /** As in any Hadoop job, a path without a scheme is on the default file system. */
  private String inFull(String typed) throws IOException {
    Path path = new Path(typed);
    String full = path.getFileSystem(getConf()).makeQualified(path).toString();
    return full.replaceFirst("^([^:/]+):/(?!/)", "$1:///");
  }
}
