package quern;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The move of a draft's files into a result folder, where a rename is a copy and a deletion of each
 * file, and so can stop anywhere. The move is written down before anything is touched. From then
 * on each new file is in the draft or in the folder, and any process can finish the move.
 */
final class Journal {
  private static final int THREADS = 10; // as many as S3A uses to rename a folder

  private interface Action {
    void apply(String name) throws IOException;
  }

  private final FileSystem files;
  private final Path draft;
  private final Path folder;
  private final Set<String> oldVersions = new HashSet<>();
  private final Map<String, Long> newSizes = new TreeMap<>();

  private Journal(FileSystem files, Path draft, Path folder) {
    this.files = files;
    this.draft = draft;
    this.folder = folder;
  }

  /** Notes what the draft and the folder hold now. */
  static Journal plan(FileSystem files, Path draft, Path folder) throws IOException {
    Journal journal = new Journal(files, files.makeQualified(draft), folder);
    journal.entries(folder).forEach((name, file) -> journal.oldVersions.add(version(name, file)));
    // Unlike `entries`, this fails if the draft is gone.
    files.getFileStatus(draft);
    for (Map.Entry<String, FileStatus> entry : journal.entries(draft).entrySet()) {
      if (entry.getValue().isFile()) {
        journal.newSizes.put(entry.getKey(), entry.getValue().getLen());
      }
    }
    return journal;
  }

  /** Null if there is none, or if it was never written whole, so that no move has begun. */
  static Journal read(FileSystem files, Path path, Path folder) throws IOException {
    try (DataInputStream in = files.open(path)) {
      Journal journal = new Journal(files, new Path(in.readUTF()), folder);
      for (int left = in.readInt(); left > 0; left--) {
        journal.oldVersions.add(in.readUTF());
      }
      for (int left = in.readInt(); left > 0; left--) {
        journal.newSizes.put(in.readUTF(), in.readLong());
      }
      return journal;
    } catch (FileNotFoundException | EOFException none) {
      return null;
    }
  }

  void write(Path path) throws IOException {
    try (DataOutputStream out = files.create(path)) {
      out.writeUTF(draft.toString());
      out.writeInt(oldVersions.size());
      for (String version : oldVersions) {
        out.writeUTF(version);
      }
      out.writeInt(newSizes.size());
      for (Map.Entry<String, Long> file : newSizes.entrySet()) {
        out.writeUTF(file.getKey());
        out.writeLong(file.getValue());
      }
    }
  }

  Path draft() {
    return draft;
  }

  /** Whether somebody has changed the folder or the draft, so that to go on would lose files. */
  boolean isOutOfDate() throws IOException {
    Set<String> found = new HashSet<>(entries(draft).keySet());
    for (Map.Entry<String, FileStatus> entry : entries(folder).entrySet()) {
      String name = entry.getKey();
      FileStatus file = entry.getValue();
      if (oldVersions.contains(version(name, file))) {
        continue;
      }
      if (newSizes.getOrDefault(name, -1L) != file.getLen()) {
        return true;
      }
      found.add(name);
    }
    return !found.containsAll(newSizes.keySet());
  }

  /** Does what is left to do. The folder has a _SUCCESS only while it holds one whole result. */
  void finish(Lease lease) throws IOException {
    Set<String> waiting = entries(draft).keySet();
    waiting.retainAll(newSizes.keySet());
    Set<String> obsolete = entries(folder).keySet();
    obsolete.removeIf(name -> newSizes.containsKey(name) && !waiting.contains(name));

    Action delete =
        name -> {
          lease.check();
          Path file = new Path(folder, name);
          if (!files.delete(file, false) && files.exists(file)) {
            throw new IOException("cannot delete " + file);
          }
        };
    Action move =
        name -> {
          lease.check();
          ResultFolder.rename(files, new Path(draft, name), new Path(folder, name));
        };
    if (obsolete.remove(ResultFolder.SUCCESS)) {
      delete.apply(ResultFolder.SUCCESS);
    }
    inParallel(obsolete, delete);
    deleteEmptySubfolders(folder);
    Set<Path> parents = new HashSet<>();
    waiting.forEach(name -> parents.add(new Path(folder, name).getParent()));
    for (Path parent : parents) {
      files.mkdirs(parent);
    }
    boolean hasSuccess = waiting.remove(ResultFolder.SUCCESS);
    inParallel(waiting, move);
    if (hasSuccess) {
      move.apply(ResultFolder.SUCCESS);
    }
    // The run that made these two may be gone.
    deleteEmptySubfolders(draft);
    deleteIfEmpty(draft);
    deleteIfEmpty(draft.getParent());
  }

  private static String version(String name, FileStatus file) {
    return name + "/" + file.getLen() + "/" + file.getModificationTime();
  }

  /** Whether it holds one of several results. A committer's own folders are hidden. */
  private static boolean isSubfolder(FileStatus entry) {
    return entry.isDirectory() && Character.isLetter(entry.getPath().getName().charAt(0));
  }

  /** By their paths from `parent`. A subfolder is listed as its files. */
  private Map<String, FileStatus> entries(Path parent) throws IOException {
    Map<String, FileStatus> entries = new TreeMap<>();
    for (FileStatus entry : ResultFolder.listOrNone(files, parent)) {
      String name = entry.getPath().getName();
      if (isSubfolder(entry)) {
        entries(entry.getPath()).forEach((inner, file) -> entries.put(name + "/" + inner, file));
      } else {
        entries.put(name, entry);
      }
    }
    return entries;
  }

  private void deleteEmptySubfolders(Path parent) throws IOException {
    for (FileStatus entry : ResultFolder.listOrNone(files, parent)) {
      if (isSubfolder(entry)) {
        deleteIfEmpty(entry.getPath());
      }
    }
  }

  private void deleteIfEmpty(Path parent) throws IOException {
    if (ResultFolder.listOrNone(files, parent).length == 0) {
      files.delete(parent, false);
    }
  }

  /** Returns or throws only when no action is running. */
  private static void inParallel(Collection<String> names, Action action) throws IOException {
    List<Callable<Void>> tasks = new ArrayList<>();
    for (String name : names) {
      tasks.add(
          () -> {
            action.apply(name);
            return null;
          });
    }
    ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    try {
      for (Future<Void> task : threads.invokeAll(tasks)) {
        task.get();
      }
    } catch (ExecutionException failure) {
      throw new IOException(failure.getCause().getMessage(), failure.getCause());
    } catch (InterruptedException interrupted) {
      throw new IOException("interrupted", interrupted);
    } finally {
      threads.shutdown();
    }
  }
}
