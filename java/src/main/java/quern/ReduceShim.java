package quern;

import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Reducer;

/** Runs a reduce task, and hands it the shuffled pieces one by one. */
public final class ReduceShim extends Reducer<BytesWritable, BytesWritable, Object, Object> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    NativeTask.run(
        context,
        new byte[0],
        request ->
            context.nextKeyValue()
                ? new Object[] {context.getCurrentValue().copyBytes()}
                : Channel.NOTHING);
  }
}
