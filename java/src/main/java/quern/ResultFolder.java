package quern;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Where a result goes. However a delivery ends, {@link #recover} leaves the earlier result or the
 * new one there. It takes renames where those are known to be atomic, and else a {@link Journal}.
 */
final class ResultFolder {
  static final String SUCCESS = "_SUCCESS";

  private static final List<String> ATOMIC_SCHEMES =
      Arrays.asList("hdfs", "webhdfs", "swebhdfs", "file");
  private static final Duration LEASE_TERM = Duration.ofSeconds(30);

  private final FileSystem files;
  private final Path path;
  private final Set<Path> draftsInUse;

  /** A draft is in `draftsInUse` for as long as a journal may need it. */
  ResultFolder(FileSystem files, Path path, Set<Path> draftsInUse) {
    this.files = files;
    this.path = files.makeQualified(path);
    this.draftsInUse = draftsInUse;
  }

  /** Moves a finished draft here. One call, so that the asking process cannot end halfway. */
  void deliver(Path draft, boolean replaces) throws IOException {
    if (!hasAtomicRename()) {
      try (Lease lease = lease()) {
        finishEarlierMove(lease);
        if (!replaces && listOrNone(files, path).length > 0) {
          throw new IOException(path + " already exists; choose another output, or add --overwrite");
        }
        move(draft, lease);
      }
    } else if (replaces) {
      rename(files, path, aside());
      try {
        rename(files, draft, path);
      } finally {
        recover();
      }
    } else {
      rename(files, draft, path);
    }
  }

  /** Ends a delivery that was interrupted, or waits for one that is going on. */
  void recover() throws IOException {
    if (path.isRoot()) {
      return;
    }
    if (files.exists(journalPath())) {
      try (Lease lease = lease()) {
        finishEarlierMove(lease);
      }
    }
    if (!files.exists(aside())) {
      return;
    }
    if (!hasAtomicRename()) {
      recoverFromCopies();
    } else if (files.exists(path)) {
      files.delete(aside(), true);
    } else {
      rename(files, aside(), path);
    }
  }

  /** Throws if the folder, which holds these entries, has only a part of a result. */
  void checkWhole(FileStatus[] entries) throws IOException {
    // Other folders are spared the request.
    boolean hasOnlyParts =
        Arrays.stream(entries).allMatch(entry -> entry.getPath().getName().startsWith("part-"));
    if (hasOnlyParts && !path.isRoot() && files.exists(journalPath())) {
      throw new IOException(
          path + " is incomplete, since a result is being moved there. If that run has ended, "
              + "the next run that writes there finishes the move");
    }
  }

  static void rename(FileSystem files, Path from, Path to) throws IOException {
    // FileSystem.rename would move the source into a folder that is in the way.
    if (files.exists(to) || !files.rename(from, to)) {
      throw new IOException("cannot rename " + from + " to " + to);
    }
  }

  /** On an object store, a folder may vanish with its last file. */
  static FileStatus[] listOrNone(FileSystem files, Path folder) throws IOException {
    try {
      return files.listStatus(folder);
    } catch (FileNotFoundException missing) {
      return new FileStatus[0];
    }
  }

  private boolean hasAtomicRename() throws IOException {
    // A mount table may lead to any file system.
    return ATOMIC_SCHEMES.contains(files.resolvePath(path.getParent()).toUri().getScheme());
  }

  private void move(Path draft, Lease lease) throws IOException {
    Journal journal = Journal.plan(files, draft, path);
    draftsInUse.add(journal.draft());
    try {
      journal.write(journalPath());
    } catch (IOException failure) {
      files.delete(journalPath(), false);
      draftsInUse.remove(journal.draft());
      throw failure;
    }
    finish(journal, lease);
    draftsInUse.remove(journal.draft());
  }

  private void finishEarlierMove(Lease lease) throws IOException {
    Journal journal = Journal.read(files, journalPath(), path);
    if (journal == null) {
      files.delete(journalPath(), false);
    } else if (journal.isOutOfDate()) {
      throw new IOException(
          String.format(
              "cannot finish moving a result from %s to %s, since files there have changed. Keep "
                  + "what you need of the two, and then remove them and %s",
              journal.draft(), path, journalPath()));
    } else {
      finish(journal, lease);
    }
  }

  private void finish(Journal journal, Lease lease) throws IOException {
    try {
      journal.finish(lease);
      files.delete(journalPath(), false);
    } catch (IOException failure) {
      throw new IOException(
          String.format(
              "the new result is safe, but some of it may still be in %s. The next run that "
                  + "writes to %s finishes the move, which failed: %s",
              journal.draft(), path, failure.getMessage()),
          failure);
    }
  }

  /** Earlier versions set the old result aside here too, with no record of how far they got. */
  private void recoverFromCopies() throws IOException {
    try (Lease lease = lease()) {
      finishEarlierMove(lease);
      if (listOrNone(files, aside()).length == 0) {
        files.delete(aside(), false);
      } else if (listOrNone(files, path).length == 0) {
        move(aside(), lease);
      } else {
        throw new IOException(
            String.format(
                "a run was stopped while it replaced %s, and the earlier result is partly or "
                    + "wholly in %s. Keep what you need of the two, and then remove the second",
                path, aside()));
      }
    }
  }

  private Lease lease() throws IOException {
    return new Lease(files, hiddenSibling("lease"), LEASE_TERM);
  }

  private Path journalPath() {
    return hiddenSibling("journal");
  }

  private Path aside() {
    return hiddenSibling("replaced");
  }

  private Path hiddenSibling(String role) {
    // The slash keeps a colon in the name from being taken for a scheme.
    return new Path(path.getParent(), "./." + path.getName() + ".quern-" + role);
  }
}
