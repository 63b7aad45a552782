package quern;

import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
  private Path readingPath;
  private FSDataInputStream reading;

  FileService(Configuration conf) {
    this.conf = conf;
  }

  Object[] answer(Channel.Request request) throws IOException {
    Path path = new Path(request.text(0));
    FileSystem files = path.getFileSystem(conf);
    switch (request.verb()) {
      case "status":
        return status(files, path);
      case "list":
        return describe(files.listStatus(path));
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
        rename(files, path, new Path(request.text(1)));
        break;
      case "replace":
        replace(files, path, new Path(request.text(1)));
        break;
      case "recover":
        recover(files, path);
        break;
      default:
        throw new IOException("build.jar is from another version of quern: " + request.verb());
    }
    return Channel.NOTHING;
  }

  private static void rename(FileSystem files, Path from, Path to) throws IOException {
    // FileSystem.rename would move the source into a folder that is in the way.
    if (files.exists(to) || !files.rename(from, to)) {
      throw new IOException("cannot rename " + from + " to " + to);
    }
  }

  /** One request, so that the asking process cannot end between the two renames. */
  private static void replace(FileSystem files, Path from, Path to) throws IOException {
    rename(files, to, aside(to));
    try {
      rename(files, from, to);
    } finally {
      recover(files, to);
    }
  }

  /** Ends a replacement that has got as far as its first rename, if there is one. */
  private static void recover(FileSystem files, Path result) throws IOException {
    if (!files.exists(aside(result))) {
      return;
    }
    if (files.exists(result)) {
      files.delete(aside(result), true);
    } else {
      rename(files, aside(result), result);
    }
  }

  private static Path aside(Path result) {
    return new Path(result.getParent(), "." + result.getName() + ".quern-replaced");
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
