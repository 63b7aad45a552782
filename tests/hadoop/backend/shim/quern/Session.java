package quern;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Plays quern's part in one run: makes requests of a Driver, and closes the pipe. */
final class Session {
  private final ByteArrayOutputStream requests = new ByteArrayOutputStream();

  Session ask(String... request) throws IOException {
    DataOutputStream out = new DataOutputStream(requests);
    out.writeInt(request.length);
    for (String field : request) {
      out.writeInt(field.getBytes().length);
      out.write(field.getBytes());
    }
    return this;
  }

  /** The replies, each with spaces between its fields, as in "ok 512". */
  List<String> run(Configuration conf) throws IOException {
    var sent = new ByteArrayOutputStream();
    try {
      new Driver(conf).serve(new ByteArrayInputStream(requests.toByteArray()), sent);
    } catch (IOException failure) {
      // quern has had its replies by the time that the clean-up fails.
    }
    List<String> replies = new ArrayList<>();
    for (var in = new DataInputStream(new ByteArrayInputStream(sent.toByteArray())); in.available() > 0; ) {
      List<String> fields = new ArrayList<>();
      for (int left = in.readInt(); left > 0; left--) fields.add(new String(in.readNBytes(in.readInt())));
      replies.add(String.join(" ", fields));
    }
    return replies;
  }
}
