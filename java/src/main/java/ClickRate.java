import org.apache.hadoop.util.ToolRunner;
import quern.BundledJob;

/** {@code hadoop jar build.jar ClickRate [GENERIC OPTIONS] IMPRESSIONS CLICKS OUTPUT} */
public final class ClickRate {
  private ClickRate() {}

  public static void main(String[] arguments) throws Exception {
    System.exit(
        ToolRunner.run(new BundledJob("ClickRate", "IMPRESSIONS", "CLICKS", "OUTPUT"), arguments));
  }
}
