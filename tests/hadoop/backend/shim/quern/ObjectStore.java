package quern;

import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.util.Progressable;

/**
 * store://BUCKET/, in memory. As on S3, a folder is a prefix of keys, and only a change to one
 * object is atomic: a rename copies and deletes one object after another.
 */
public final class ObjectStore extends FileSystem {
  record Blob(byte[] bytes, long time) {}

  interface Hook {
    void run() throws IOException;
  }

  /** By path. The buckets share them. */
  static final NavigableMap<String, Blob> objects = new ConcurrentSkipListMap<>();

  /** Runs before and after each change, with no other change in between. */
  static volatile Hook aroundChange = () -> {};

  private static final AtomicLong clock = new AtomicLong();

  private URI uri;

  static Configuration configuration() {
    Configuration conf = new Configuration();
    conf.setClass("fs.store.impl", ObjectStore.class, FileSystem.class);
    return conf;
  }

  static void put(String key, byte[] bytes) {
    objects.put(key, new Blob(bytes, clock.incrementAndGet()));
  }

  static NavigableMap<String, Blob> below(String folder) {
    String prefix = folder.endsWith("/") ? folder : folder + "/";
    return objects.subMap(prefix, true, prefix + Character.MAX_VALUE, false);
  }

  private static synchronized void change(Runnable change) throws IOException {
    aroundChange.run();
    change.run();
    aroundChange.run();
  }

  private static String key(Path path) {
    return path.toUri().getPath();
  }

  private static Map<String, Blob> tree(Path path) {
    Blob file = objects.get(key(path));
    return file != null ? Map.of(key(path), file) : new TreeMap<>(below(key(path)));
  }

  @Override
  public void initialize(URI name, Configuration conf) throws IOException {
    super.initialize(name, conf);
    setConf(conf);
    uri = URI.create("store://" + name.getAuthority());
  }

  @Override
  public URI getUri() {
    return uri;
  }

  @Override
  public String getCanonicalServiceName() {
    return uri.toString();
  }

  @Override
  public Token<?> getDelegationToken(String renewer) {
    return new Token<>(new byte[0], new byte[0], new Text("store"), new Text(uri.toString()));
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    getFileStatus(path);
    byte[] bytes = objects.get(key(path)).bytes();
    return new FSDataInputStream(
        new FSInputStream() {
          private int at;

          @Override
          public int read() {
            return at < bytes.length ? bytes[at++] & 0xFF : -1;
          }

          @Override
          public void seek(long offset) {
            at = (int) offset;
          }

          @Override
          public long getPos() {
            return at;
          }

          @Override
          public boolean seekToNewSource(long offset) {
            return false;
          }
        });
  }

  @Override
  public FSDataOutputStream create(
      Path path, FsPermission mode, boolean overwrite, int buffer, short copies, long block, Progressable progress)
      throws IOException {
    if (!overwrite && exists(path)) throw new FileAlreadyExistsException(path.toString());
    var upload =
        new ByteArrayOutputStream() {
          @Override
          public void close() throws IOException {
            change(() -> put(key(path), toByteArray()));
          }
        };
    return new FSDataOutputStream(upload, null);
  }

  @Override
  public FSDataOutputStream append(Path path, int buffer, Progressable progress) {
    throw new UnsupportedOperationException("an object cannot grow");
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    Map<String, Blob> moved = tree(from);
    for (var object : moved.entrySet()) {
      String target = key(to) + object.getKey().substring(key(from).length());
      change(() -> put(target, object.getValue().bytes()));
      change(() -> objects.remove(object.getKey()));
    }
    return !moved.isEmpty();
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    if (!recursive && !below(key(path)).isEmpty()) throw new IOException(path + " is not empty");
    Map<String, Blob> deleted = tree(path);
    for (String key : deleted.keySet()) change(() -> objects.remove(key));
    return !deleted.isEmpty();
  }

  @Override
  public FileStatus[] listStatus(Path folder) throws IOException {
    if (getFileStatus(folder).isFile()) return new FileStatus[] {getFileStatus(folder)};
    Map<String, FileStatus> entries = new TreeMap<>();
    for (String key : below(key(folder)).keySet()) {
      String name = key.substring(key(folder).length()).replaceFirst("^/?([^/]*).*", "$1");
      entries.put(name, getFileStatus(new Path(folder, name)));
    }
    return entries.values().toArray(FileStatus[]::new);
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    Blob file = objects.get(key(path));
    if (file != null) return new FileStatus(file.bytes().length, false, 1, 1, file.time(), makeQualified(path));
    if (below(key(path)).isEmpty()) throw new FileNotFoundException(path.toString());
    return new FileStatus(0, true, 1, 1, 0, makeQualified(path));
  }

  @Override
  public boolean mkdirs(Path path, FsPermission mode) {
    return true;
  }

  @Override
  public Path getWorkingDirectory() {
    return new Path(uri + "/");
  }

  @Override
  public void setWorkingDirectory(Path path) {
    throw new UnsupportedOperationException("paths are absolute");
  }
}
