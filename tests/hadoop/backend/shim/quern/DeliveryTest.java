package quern;

import static quern.Tests.expect;
import static quern.Tests.expectEqual;
import static quern.Tests.expectPart;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntPredicate;
import org.apache.hadoop.conf.Configuration;

/** Moving a result into place on an object store. */
final class DeliveryTest {
  private static final Configuration CONF = ObjectStore.configuration();
  private static final String OUT = "store://bucket/data/out";
  private static final String ASIDE = "/data/.out.quern-replaced";
  private static final Map<String, String> OLD =
      Map.of("_SUCCESS", "", "part-00000", "old 0", "part-00001", "old 1", "part-00002", "old 2");
  private static final Map<String, String> NEW =
      Map.of("_SUCCESS", "", "part-00000", "new 0", "part-00001", "the new 1");

  DeliveryTest() {
    reset();
  }

  public void replacesAResult() throws IOException {
    store("/data/out", OLD);
    expectEqual("ok", deliver("replace", "a", NEW));
    expectOnly(NEW);
  }

  public void refusesAResultThatHasAppeared() throws IOException {
    store("/data/out", OLD);
    expectPart("error", deliver("rename", "a", NEW));
    expectOnly(OLD);
  }

  public void keepsOneResultWhereverAReplacementFails() throws IOException {
    failAtEachStep("replace", OLD);
  }

  public void keepsAllOrNothingWhereverAFirstDeliveryFails() throws IOException {
    failAtEachStep("rename", Map.of());
  }

  public void recoveryMayFailAtEachStepToo() throws IOException {
    for (int step = 0; ; step++) {
      reset();
      stopHalfway();
      int first = step;
      failAt(number -> number >= first);
      String reply = ask("recover", OUT);
      recoverAfterFailure();
      expectOnly(NEW);
      if (reply.equals("ok")) return;
    }
  }

  public void aFolderThatIsHalfFullIsNoInput() throws IOException {
    expectPart("the new result is safe", stopHalfway());
    expectPart("is incomplete", ask("list", OUT));
  }

  public void recoveryLeavesFilesThatOthersHaveWritten() throws IOException {
    stopHalfway();
    store("/data/out", Map.of("part-00000", "somebody else's"));
    expectPart("files there have changed", ask("recover", OUT));
    expectEqual("somebody else's", contents("/data/out").get("part-00000"));
  }

  public void recoveryDoesNotPassOffAPartAsTheWhole() throws IOException {
    stopHalfway();
    ObjectStore.below("/data/.quern-a").keySet().removeIf(key -> key.contains("part-"));
    expectPart("files there have changed", ask("recover", OUT));
    expect(!contents("/data/out").containsKey("_SUCCESS"), contents("/data/out"));
  }

  public void aSecondRunWaitsForTheFirst() throws Exception {
    store("/data/out", OLD);
    var second = new FutureTask<>(() -> ask("recover", OUT) + deliver("replace", "b", OLD));
    Thread thread = new Thread(second);
    ObjectStore.aroundChange =
        () -> {
          if (thread.getState() != Thread.State.NEW || !isHalfway()) return;
          thread.start();
          for (int tries = 0; thread.getState() != Thread.State.TIMED_WAITING; tries++) {
            if (tries == 10_000) throw new IOException("the second run does not wait");
            LockSupport.parkNanos(1_000_000);
          }
        };
    expectEqual("ok", deliver("replace", "a", NEW));
    expectEqual("okok", second.get());
    expectOnly(OLD);
  }

  public void aResultThatWasSetAsideComesBack() throws IOException {
    store(ASIDE, OLD);
    expectEqual("ok", ask("recover", OUT));
    expectOnly(OLD);
  }

  public void aResultThatWasSetAsideInPartIsNotDeleted() throws IOException {
    store(ASIDE, Map.of("part-00000", "old 0"));
    store("/data/out", Map.of("part-00001", "old 1"));
    expectPart(ASIDE, ask("recover", OUT));
    expectEqual(2, ObjectStore.objects.size());
  }

  /** At each step the store fails once, or from then on, which is also what a kill amounts to. */
  private static void failAtEachStep(String verb, Map<String, String> before) throws IOException {
    for (int step = 0; ; step++) {
      int first = step;
      for (IntPredicate fails : List.<IntPredicate>of(n -> n == first, n -> n >= first)) {
        reset();
        store("/data/out", before);
        AtomicInteger steps = failAt(fails);
        String reply = deliver(verb, "a", NEW);
        if (steps.get() <= step) {
          expect(step > 10, "there were only " + step + " steps");
          return;
        }
        Map<String, String> seen = contents("/data/out");
        expect(!seen.containsKey("_SUCCESS") || seen.equals(before) || seen.equals(NEW), step + ": " + seen);
        recoverAfterFailure();
        Map<String, String> after = contents("/data/out");
        boolean mustBeNew = reply.equals("ok") || reply.contains("is safe");
        expect(after.equals(NEW) || (after.equals(before) && !mustBeNew), step + ": " + after);
      }
    }
  }

  /** Fails a replacement when the first new part has arrived, and returns the reply. */
  private static String stopHalfway() throws IOException {
    store("/data/out", OLD);
    ObjectStore.aroundChange =
        () -> {
          if (isHalfway()) throw new IOException("the store is down");
        };
    String reply = deliver("replace", "a", NEW);
    repairStore();
    return reply;
  }

  private static boolean isHalfway() {
    return contents("/data/out").values().stream().anyMatch(text -> text.contains("new"));
  }

  private static AtomicInteger failAt(IntPredicate fails) {
    AtomicInteger steps = new AtomicInteger();
    ObjectStore.aroundChange =
        () -> {
          if (fails.test(steps.getAndIncrement())) throw new IOException("the store is down");
        };
    return steps;
  }

  private static void repairStore() {
    ObjectStore.aroundChange = () -> {};
    ObjectStore.objects.remove("/data/.out.quern-lease"); // which spares the wait for its end
  }

  private static void recoverAfterFailure() throws IOException {
    repairStore();
    expectEqual("ok", ask("recover", OUT));
  }

  private static void reset() {
    repairStore();
    ObjectStore.objects.clear();
  }

  private static String deliver(String verb, String run, Map<String, String> result) throws IOException {
    String scratch = "/data/.quern-" + run;
    store(scratch + "/result", result);
    return new Session()
        .ask("make-scratch", OUT + "/../.quern-" + run)
        .ask(verb, "store://bucket" + scratch + "/result", OUT)
        .run(CONF)
        .getLast();
  }

  private static String ask(String... request) throws IOException {
    return new Session().ask(request).run(CONF).getLast();
  }

  private static void store(String folder, Map<String, String> files) {
    files.forEach((name, text) -> ObjectStore.put(folder + "/" + name, text.getBytes()));
  }

  private static Map<String, String> contents(String folder) {
    Map<String, String> files = new TreeMap<>();
    ObjectStore.below(folder)
        .forEach((key, blob) -> files.put(key.substring(folder.length() + 1), new String(blob.bytes())));
    return files;
  }

  private static void expectOnly(Map<String, String> result) {
    expectEqual(result, contents("/data/out"));
    expect(ObjectStore.objects.size() == result.size(), "left over: " + ObjectStore.objects.keySet());
  }
}
