package quern;

import static quern.Tests.expect;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import org.apache.hadoop.fs.Path;

final class LeaseTest {
  private static final Path PATH = new Path("store://bucket/lease");
  private static final Duration TERM = Duration.ofSeconds(2);

  LeaseTest() {
    ObjectStore.aroundChange = () -> {};
    ObjectStore.objects.clear();
  }

  public void lastsWhileItIsRenewed() throws Exception {
    var second = new FutureTask<>(LeaseTest::take);
    try (Lease first = take()) {
      new Thread(second).start();
      Thread.sleep(TERM.plusMillis(600));
      first.check();
      expect(!second.isDone(), "two hold the lease");
    }
    second.get().close();
  }

  public void passesOnFromAHolderThatCannotRenewIt() throws IOException {
    Lease first = take();
    Thread main = Thread.currentThread();
    ObjectStore.aroundChange =
        () -> {
          if (Thread.currentThread() != main) throw new IOException("the store is down");
        };
    try (Lease _ = take()) {
      first.close();
      expect(!ObjectStore.objects.isEmpty(), "the first holder has removed the second's lease");
    }
  }

  private static Lease take() throws IOException {
    return new Lease(PATH.getFileSystem(ObjectStore.configuration()), PATH, TERM);
  }
}
