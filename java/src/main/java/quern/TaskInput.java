package quern;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * The map tasks as quern has cut and packed them. Hadoop's own formats would number and filter the
 * input differently, and so change the result. There are no records: a task asks for bytes.
 */
public final class TaskInput extends InputFormat<Void, Void> {
  /** Work that only the C++ side can read, and where its data lies. */
  public static final class Split extends InputSplit implements Writable {
    byte[] work;
    private long length;
    private String[] hosts = {};

    /** The arguments: the work, its size, and the path and offset of its first byte. */
    static Split of(Channel.Request request, Configuration conf) throws IOException {
      Split split = new Split();
      split.work = request.bytes(0);
      split.length = request.number(1);
      if (!request.text(2).isEmpty()) {
        Path path = new Path(request.text(2));
        for (BlockLocation block :
            path.getFileSystem(conf).getFileBlockLocations(path, request.number(3), 1)) {
          split.hosts = block.getHosts();
        }
      }
      return split;
    }

    @Override
    public long getLength() {
      return length;
    }

    @Override
    public String[] getLocations() {
      return hosts;
    }

    @Override
    public void write(DataOutput out) throws IOException {
      WritableUtils.writeCompressedByteArray(out, work);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      work = WritableUtils.readCompressedByteArray(in);
    }
  }

  // Hadoop makes its own instance of this class, in the submitting process.
  private static List<InputSplit> offered;

  static void offer(List<Split> splits) {
    offered = new ArrayList<>(splits);
  }

  @Override
  public List<InputSplit> getSplits(JobContext context) {
    return offered;
  }

  @Override
  public RecordReader<Void, Void> createRecordReader(InputSplit split, TaskAttemptContext context) {
    return new RecordReader<Void, Void>() {
      @Override
      public void initialize(InputSplit ignored, TaskAttemptContext unused) {}

      @Override
      public boolean nextKeyValue() {
        return false;
      }

      @Override
      public Void getCurrentKey() {
        return null;
      }

      @Override
      public Void getCurrentValue() {
        return null;
      }

      @Override
      public float getProgress() {
        return 0;
      }

      @Override
      public void close() {}
    };
  }
}
