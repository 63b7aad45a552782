package quern;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/**
 * The pipe to the C++ side, which asks while this side answers. A message is a count, then that
 * many byte strings, each after its size. Counts and sizes are four big-endian bytes.
 */
final class Channel {
  /** A verb and its arguments. */
  static final class Request {
    private final byte[][] fields;

    private Request(byte[][] fields) {
      this.fields = fields;
    }

    String verb() {
      return new String(fields[0], StandardCharsets.UTF_8);
    }

    int arguments() {
      return fields.length - 1;
    }

    byte[] bytes(int argument) {
      return fields[argument + 1];
    }

    String text(int argument) {
      return new String(bytes(argument), StandardCharsets.UTF_8);
    }

    long number(int argument) {
      return Long.parseLong(text(argument));
    }
  }

  static final Object[] NOTHING = {};

  private final DataInputStream in;
  private final DataOutputStream out;

  Channel(InputStream in, OutputStream out) {
    this.in = new DataInputStream(new BufferedInputStream(in));
    this.out = new DataOutputStream(new BufferedOutputStream(out));
  }

  /** Returns null once the other side has gone. */
  Request receive() throws IOException {
    try {
      byte[][] fields = new byte[in.readInt()][];
      for (int i = 0; i < fields.length; i++) {
        fields[i] = new byte[in.readInt()];
        in.readFully(fields[i]);
      }
      return new Request(fields);
    } catch (EOFException end) {
      return null;
    }
  }

  /** Sends byte arrays as they are, and anything else as text. */
  void reply(String status, Object... results) throws IOException {
    out.writeInt(1 + results.length);
    write(status);
    for (Object result : results) {
      write(result);
    }
    out.flush();
  }

  private void write(Object field) throws IOException {
    byte[] bytes =
        field instanceof byte[] ? (byte[]) field : field.toString().getBytes(StandardCharsets.UTF_8);
    out.writeInt(bytes.length);
    out.write(bytes);
  }
}
