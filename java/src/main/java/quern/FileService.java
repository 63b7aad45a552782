package quern;

import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;

/** Answers requests about files. The first argument of each is a path. */
final class FileService implements Closeable {
  private final Configuration conf;
  private final Map<Path, OutputStream> writing = new HashMap<>();
  private final Map<URI, Path> used = new HashMap<>();
  private final Set<Path> draftsInUse = new HashSet<>();
  private Path readingPath;
  private FSDataInputStream reading;

  FileService(Configuration conf) {
    this.conf = conf;
  }

  Object[] answer(Channel.Request request) throws IOException {
    Path path = new Path(request.text(0));
    FileSystem files = path.getFileSystem(conf);
    used.putIfAbsent(files.getUri(), path);
    switch (request.verb()) {
      case "status":
        return status(files, path);
      case "list":
        FileStatus[] entries = files.listStatus(path);
        new ResultFolder(files, path, draftsInUse).checkWhole(entries);
        return describe(entries);
      case "glob":
        FileStatus[] matches = files.globStatus(path);
        return matches == null ? Channel.NOTHING : describe(matches);
      case "read":
        return new Object[] {read(files, path, request.number(1), (int) request.number(2))};
      case "create":
        writing.put(path, files.create(path));
        break;
      case "create-zip":
        ZipOutputStream zip = new ZipOutputStream(files.create(path));
        zip.setLevel(Deflater.NO_COMPRESSION);
        writing.put(path, zip);
        break;
      case "begin-entry":
        ((ZipOutputStream) writing.get(path)).putNextEntry(new ZipEntry(request.text(1)));
        break;
      case "write":
        writing.get(path).write(request.bytes(1));
        break;
      case "close":
        writing.remove(path).close();
        break;
      case "delete":
        files.delete(path, true);
        break;
      case "rename":
      case "replace":
        new ResultFolder(files, new Path(request.text(1)), draftsInUse)
            .deliver(path, request.verb().equals("replace"));
        break;
      case "recover":
        new ResultFolder(files, path, draftsInUse).recover();
        break;
      default:
        throw new IOException("build.jar is from another version of quern: " + request.verb());
    }
    return Channel.NOTHING;
  }

  /** A path on each file system that a request has named. */
  Path[] fileSystemsUsed() {
    return used.values().toArray(new Path[0]);
  }

  /** Whether a delivery has failed halfway and left a part of the result in this folder. */
  boolean holdsResult(Path scratch) {
    return draftsInUse.stream().anyMatch(draft -> draft.getParent().equals(scratch));
  }

  private static Object[] status(FileSystem files, Path path) throws IOException {
    try {
      return describe(files.getFileStatus(path));
    } catch (FileNotFoundException missing) {
      return Channel.NOTHING;
    }
  }

  /** Three results for each: its full path, whether it is a folder, and its size. */
  private static Object[] describe(FileStatus... entries) {
    List<Object> results = new ArrayList<>();
    for (FileStatus entry : entries) {
      results.add(entry.getPath());
      results.add(entry.isDirectory());
      results.add(entry.getLen());
    }
    return results.toArray();
  }

  private byte[] read(FileSystem files, Path path, long offset, int size) throws IOException {
    if (!path.equals(readingPath)) {
      IOUtils.closeStream(reading);
      readingPath = null;
      reading = files.open(path);
      readingPath = path;
    }
    byte[] bytes = new byte[size];
    reading.seek(offset);
    reading.readFully(bytes);
    return bytes;
  }

  @Override
  public void close() {
    IOUtils.closeStream(reading);
    writing.values().forEach(IOUtils::closeStream);
  }
}
