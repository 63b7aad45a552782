package quern;

import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A lock on a file system that has none: a file that its holder keeps writing anew. One that stays
 * unchanged for a whole term belongs to a dead process. No two machines' clocks are compared.
 */
final class Lease implements Closeable {
  private static final long POLL_MILLISECONDS = 200;
  private static final int RENEWALS_PER_TERM = 6;

  private final FileSystem files;
  private final Path path;
  private final Duration term;
  private final Timer renewals = new Timer(true);
  private volatile long renewedAt;
  private boolean closed;

  /** Waits until the lease is free or has run out. */
  Lease(FileSystem files, Path path, Duration term) throws IOException {
    this.files = files;
    this.path = path;
    this.term = term;
    while (!tryToTake()) {
      awaitHolder();
    }
    long period = term.toMillis() / RENEWALS_PER_TERM;
    renewals.schedule(
        new TimerTask() {
          @Override
          public void run() {
            renew();
          }
        },
        period,
        period);
  }

  /** Throws if another process may have taken over. Call it before each change. */
  void check() throws IOException {
    if (isTermOver(renewedAt)) {
      throw new IOException("could not renew " + path + " in time");
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    renewals.cancel();
    try {
      check();
      files.delete(path, false);
    } catch (IOException failure) {
      // It runs out by itself.
    }
  }

  private boolean isTermOver(long start) {
    return System.nanoTime() - start > term.toNanos();
  }

  private void write(boolean overwrite) throws IOException {
    long start = System.nanoTime();
    files.create(path, overwrite).close();
    renewedAt = start;
  }

  private boolean tryToTake() throws IOException {
    try {
      write(false);
      return true;
    } catch (FileAlreadyExistsException held) {
      return false;
    }
  }

  private void awaitHolder() throws IOException {
    try {
      long version = files.getFileStatus(path).getModificationTime();
      long start = System.nanoTime();
      for (boolean isOver = false; !isOver; ) {
        Thread.sleep(POLL_MILLISECONDS);
        isOver = isTermOver(start);
        if (files.getFileStatus(path).getModificationTime() != version) {
          return;
        }
      }
      files.delete(path, false);
    } catch (FileNotFoundException released) {
      // The holder has finished.
    } catch (InterruptedException interrupted) {
      throw new InterruptedIOException("stopped waiting for " + path);
    }
  }

  private synchronized void renew() {
    try {
      check();
      if (!closed) {
        write(true);
      }
    } catch (IOException failure) {
      // If the next tries fail too, check() says so.
    }
  }
}
