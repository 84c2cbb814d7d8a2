package hotprims.conformance;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeTrue;

import hotprims.common.Launch;
import hotprims.common.Threads;
import hotprims.common.Way;
import hotprims.conformance.programs.Trips;
import hotprims.conformance.programs.Yielders;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.Test;

/** A thread that spins for a hand-off is, to all that can see it, one that waits. */
public class HandOffTest extends Case {
  @Test
  public void noPassIsLostAndEachWaitIsCountedOnce() throws Exception {
    for (Relay.Way way : Relay.Way.values()) {
      new Relay(way).run(10_000, 20270104, seat -> {});
    }
  }

  /** Its spin has failed, and it is blocked in our way and not the VM's. */
  @Test
  public void theWaitAfterARallyLooksAndEndsAsAnyOther() throws Exception {
    CompletableFuture<Thread> waiter = new CompletableFuture<>();
    CompletableFuture<Integer> osThread = new CompletableFuture<>();
    CompletableFuture<Boolean> wasInterrupted = new CompletableFuture<>();
    Object blocker = new CompletableFuture<>();
    Task.Step parkOnce =
        seat -> {
          if (seat == 1) {
            Threads.dropPermit();
            osThread.complete(Probe.osThreadId());
            waiter.complete(Thread.currentThread());
            LockSupport.park(blocker);
            wasInterrupted.complete(Thread.interrupted());
          }
        };
    Task relay = new Task(() -> new Relay(Relay.Way.PARK).run(20_000, 1, parkOnce));
    Thread thread = waiter.get();
    await("it parks", () -> thread.getState() == Thread.State.WAITING);
    for (int i = 0; i < 10; i++) {
      Probe.timerSlackOf(osThread.get()); // a profiler's signal
      System.gc();
      assertEquals(Thread.State.WAITING, thread.getState());
    }
    assertEquals(blocker, LockSupport.getBlocker(thread));
    assertEquals("park", thread.getStackTrace()[0].getMethodName());
    Probe.interruptAsDebugger(thread);
    assertTrue(wasInterrupted.get());
    relay.finish();
  }

  /** Other cases may be using the cores, so each kind gets several tries. */
  @Test
  public void eachKindOfRoundTripIsCaught() throws Exception {
    assumeTrue("it needs both cores, so one column runs it", Suite.WAY == Way.PRELOAD);
    assumeTrue("needs two cores", Runtime.getRuntime().availableProcessors() > 1);
    List<String> kinds =
        new ArrayList<>(Arrays.asList("fixed-pool timed-queue barrier monitor".split(" ")));
    kinds.add("fork-join");
    if (Suite.JDK.release >= 21) {
      kinds.add("virtual");
    }
    awaitCaught(kinds);
    awaitCaught(new ArrayList<>(Arrays.asList("spinning-worker"))); // Each keeps a core for good.
    awaitCaught(new ArrayList<>(Arrays.asList("spinning-worker-by-monitor")));
  }

  private static void awaitCaught(List<String> kinds) throws Exception {
    while (!kinds.isEmpty()) {
      Report report = Report.of("budget=unlimited", Trips.class, kinds.toArray(new String[0]));
      kinds.removeIf(kind -> report.caughtIn(kind) > 0);
    }
  }

  @Test
  public void noneIsCaughtWhenItIsOffOrTheThreadIsNotNamed() throws Exception {
    needsHotprims();
    String off = Report.of("budget=unlimited,handoff=off", Trips.class, "fixed-pool").text;
    assertFalse(off, off.contains("hand-offs"));
    Report other = Report.of("budget=unlimited,threads=other", Trips.class, "fixed-pool");
    assertEquals(other.text, 0, other.caughtIn("fixed-pool"));
  }

  @Test
  public void nothingSpinsOnOneCore() throws Exception {
    needsHotprims();
    String core = Yielders.status("Cpus_allowed_list").split("\\D")[0];
    Launch launch = Suite.launch().under("taskset", "-c", core);
    String text = new Report(launch, "budget=unlimited", Trips.class, "fixed-pool", "monitor").text;
    assertFalse(text, text.contains("hand-offs"));
  }
}
