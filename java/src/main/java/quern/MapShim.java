package quern;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;

/** Runs a map task, and hands the pieces that it sends to Hadoop's shuffle. */
public final class MapShim extends Mapper<Void, Void, BytesWritable, BytesWritable> {
  /** A key is the partition, the map task and a serial number, so pieces arrive as they were sent. */
  public static final class ByKeyPrefix extends Partitioner<BytesWritable, BytesWritable> {
    @Override
    public int getPartition(BytesWritable key, BytesWritable piece, int partitions) {
      return ByteBuffer.wrap(key.getBytes()).getInt();
    }
  }

  private long sent;

  @Override
  public void run(Context context) throws IOException, InterruptedException {
    int task = context.getTaskAttemptID().getTaskID().getId();
    NativeTask.run(
        context,
        ((TaskInput.Split) context.getInputSplit()).work,
        request -> {
          ByteBuffer key = ByteBuffer.allocate(16);
          key.putInt((int) request.number(0)).putInt(task).putLong(sent++);
          context.write(new BytesWritable(key.array()), new BytesWritable(request.bytes(1)));
          return Channel.NOTHING;
        });
  }
}
