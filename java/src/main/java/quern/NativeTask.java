package quern;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Timer;
import java.util.TimerTask;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Runs the user's program as one task attempt, and answers its requests until it ends. */
final class NativeTask {
  /** Answers the verb "shuffle": a map sends a piece, and a reducer asks for the next. */
  interface Shuffle {
    Object[] answer(Channel.Request request) throws IOException, InterruptedException;
  }

  /** The name of the link to the program, its libraries and its manifest. */
  static final String BUNDLE = "quern-bundle";

  private static final int LINES_KEPT = 20;
  private static final long HEARTBEAT_MILLISECONDS = 5000;

  private final TaskInputOutputContext<?, ?, ?, ?> context;
  private final Deque<String> lastErrorLines = new ArrayDeque<>();

  private NativeTask(TaskInputOutputContext<?, ?, ?, ?> context) {
    this.context = context;
  }

  static void run(TaskInputOutputContext<?, ?, ?, ?> context, byte[] work, Shuffle shuffle)
      throws IOException, InterruptedException {
    new NativeTask(context).run(work, shuffle);
  }

  private void run(byte[] work, Shuffle shuffle) throws IOException, InterruptedException {
    String exports =
        TaskEnvironment.exports(context.getConfiguration(), context.getTaskAttemptID().getTaskType());
    Process process =
        new ProcessBuilder("/bin/sh", "-c", exports + "exec /bin/sh " + BUNDLE + "/launch").start();
    Thread logger = new Thread(() -> logErrors(process));
    logger.start();
    // A user's function may compute for longer than Hadoop waits for a sign of life.
    Timer heartbeat = new Timer(true);
    heartbeat.schedule(
        new TimerTask() {
          @Override
          public void run() {
            context.progress();
          }
        },
        0,
        HEARTBEAT_MILLISECONDS);
    try (FileService files = new FileService(context.getConfiguration())) {
      Channel channel = new Channel(process.getInputStream(), process.getOutputStream());
      if (!serve(channel, work, shuffle, files)) {
        int status = process.waitFor();
        logger.join();
        String lines = String.join("\n", lastErrorLines);
        throw failure("retried", "the task ended early, with status " + status + "\n" + lines);
      }
    } finally {
      heartbeat.cancel();
      process.destroyForcibly();
    }
  }

  /** Returns whether the task said that it is done. */
  private boolean serve(Channel channel, byte[] work, Shuffle shuffle, FileService files)
      throws IOException, InterruptedException {
    for (Channel.Request request; (request = channel.receive()) != null; ) {
      switch (request.verb()) {
        case "begin":
          int task = context.getTaskAttemptID().getTaskID().getId();
          channel.reply("ok", work, task, FileOutputFormat.getWorkOutputPath(context), property("step"));
          break;
        case "shuffle":
          channel.reply("ok", shuffle.answer(request));
          break;
        case "fail":
          throw failure(request.text(0), request.text(1));
        case "done":
          channel.reply("ok");
          return true;
        default:
          channel.reply("ok", files.answer(request));
      }
    }
    return false;
  }

  private String property(String name) {
    return context.getConfiguration().getRaw("quern." + name);
  }

  /** Leaves the message where the client looks for it, free of Hadoop's stack traces. */
  private IOException failure(String kind, String message) throws IOException {
    Path path = new Path(property("errors"), kind + "-" + context.getTaskAttemptID());
    // The client may not read the file before it is whole.
    Path draft = new Path(path.getParent(), "." + path.getName());
    try (OutputStream out = draft.getFileSystem(context.getConfiguration()).create(draft)) {
      out.write(message.getBytes(StandardCharsets.UTF_8));
    }
    draft.getFileSystem(context.getConfiguration()).rename(draft, path);
    return new IOException(message);
  }

  private void logErrors(Process process) {
    try (BufferedReader errors =
        new BufferedReader(new InputStreamReader(process.getErrorStream(), StandardCharsets.UTF_8))) {
      for (String line; (line = errors.readLine()) != null; ) {
        System.err.println(line);
        lastErrorLines.add(line);
        if (lastErrorLines.size() > LINES_KEPT) {
          lastErrorLines.remove();
        }
      }
    } catch (IOException closed) {
      // The process was destroyed.
    }
  }
}
