package hotprims.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeFalse;
import static org.junit.Assume.assumeTrue;

import hotprims.common.Child;
import hotprims.common.Launch;
import hotprims.common.Outcome;
import hotprims.common.Threads;
import hotprims.common.Wait;
import hotprims.conformance.programs.ClockStep;
import hotprims.conformance.programs.IdleLoop;
import hotprims.conformance.programs.RealTime;
import hotprims.conformance.programs.Smoke;
import hotprims.conformance.programs.Stalled;
import hotprims.conformance.programs.Yielders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.Test;

/** Kinds of fault that people have met in the JDK, or in tools like ours. */
public class FieldCaseTest extends Case {
  /** Between an idle loop and a busy one, as a share of a core. */
  private static final double IDLE_SHARE = 0.45;

  @Test
  public void aProfilersSignalsDoNotMoveTheDeadline() throws Exception {
    int self = Probe.osThreadId();
    Threads.Body signal =
        () -> {
          Probe.timerSlackOf(self);
          LockSupport.parkNanos(200 * MICRO);
        };
    try (Task profiler = Task.repeating(signal)) {
      for (Wait wait : Wait.values()) {
        for (long nanos : new long[] {900 * MICRO, 900 * MICRO, MILLI, 20 * MILLI}) {
          assertTakesAtLeast(nanos, () -> wait.pause(nanos));
        }
      }
      assertTrue(profiler.thread.isAlive());
    }
  }

  @Test
  public void waitsEndAfterTheProcessIsStoppedAndContinued() throws Exception {
    assertEquals(new Outcome(0, Smoke.OK, ""), Suite.launch().main(Stalled.class).run());
  }

  @Test
  public void aStepOfTheWallClockMovesOnlyParkUntil() throws Exception {
    Path offset = Files.write(folder.newFile().toPath(), "+0\n".getBytes(UTF_8));
    Launch launch =
        withFaketime(Suite.launch())
            .environment("FAKETIME_TIMESTAMP_FILE", offset.toString())
            .environment("FAKETIME_NO_CACHE", "1")
            .environment("FAKETIME_DONT_FAKE_MONOTONIC", "1")
            .environment("FAKETIME_FORCE_MONOTONIC_FIX", "0");
    assertEquals(Smoke.OK, launch.main(ClockStep.class, offset.toString()).run().outOrThrow());
  }

  @Test
  public void libfaketimeBringsNoHangAndNoBusyLoop() throws Exception {
    for (String keepsMonotonic : new String[] {"0", "1"}) {
      Launch[] launches = {Suite.launchStock(), Suite.launch().options("budget=unlimited")};
      for (Launch launch : launches) {
        withFaketime(launch)
            .environment("FAKETIME", "+400d")
            .environment("FAKETIME_DONT_FAKE_MONOTONIC", keepsMonotonic);
      }
      // In some of its modes, libfaketime makes the stock JDK's waits spin too.
      double limit = Math.max(IDLE_SHARE, 2 * shareOfACore(launches[0], "sleep", MILLI));
      assertTrue(shareOfACore(launches[1], "sleep", MILLI) < limit);
    }
  }

  @Test
  public void anIdleConsumerDoesNotBurnItsCore() throws Exception {
    assertTrue(shareOfACore(Suite.launch(), "park", 1) < IDLE_SHARE);
    assertTrue(shareOfACore(Suite.launch(), "sleep-nanos", 3000) < IDLE_SHARE);
  }

  @Test
  public void yieldingThreadsGiveWayToAWorkerOnTheirCore() throws Exception {
    for (String options : new String[] {"yield=real", "yield=fast"}) {
      Launch launch = Suite.launch().options(options).under("taskset", "-c", oneAllowedCore());
      String yieldsPerSwitch = launch.main(Yielders.class).run().outOrThrow();
      assertTrue(yieldsPerSwitch, Double.parseDouble(yieldsPerSwitch) < 10);
    }
  }

  /** While it spins, the ordinary thread that it is making way for cannot run. */
  @Test
  public void aRealTimeThreadGivesItsCoreUpInEveryWait() throws Exception {
    Launch launch = Suite.launch().options("budget=unlimited");
    String switchesEach = launch.main(RealTime.class).run().outOrThrow();
    assumeFalse("no right to be a real-time thread", switchesEach.isEmpty());
    // A spinner never blocks. On a busy host even a stock park is often over before it can.
    assertTrue(switchesEach, Double.parseDouble(switchesEach) > 0.4);
  }

  /** A limiter that could only wait in whole milliseconds would hand out its permits in bursts. */
  @Test
  public void aLimiterCanWaitAHundredMicrosecondsInEveryWay() throws Exception {
    stockIsWrongUntil(17);
    long gap = 100 * MICRO;
    ScheduledExecutorService executor = Executors.newScheduledThreadPool(1, Threads::newDaemon);
    Threads.Body[] waits = {
      () -> Wait.TIME_UNIT.pause(gap),
      () -> Wait.PARK.pause(gap),
      () -> Wait.POLL.pause(gap),
      () -> executor.schedule(() -> 0, gap, TimeUnit.NANOSECONDS).get(),
    };
    for (Threads.Body wait : waits) {
      for (int i = 0; i < 100; i++) {
        assertTakesAtLeast(gap, wait);
      }
      await("a gap under 1 ms", () -> nanosTaken(wait) < MILLI);
    }
    executor.shutdown();
  }

  @Test
  public void aChildThatIsNotJavaOrIsBuiltWithAsanIsUnchanged() throws Exception {
    ProcessBuilder shell = new ProcessBuilder("sh", "-c", "echo out; echo err >&2; exit 3");
    assertEquals(new Outcome(3, "out\n", "err\n"), Child.run(shell));
    ProcessBuilder asan = new ProcessBuilder(Suite.NATIVE.resolve("sanitized-child").toString());
    asan.environment().put("ASAN_OPTIONS", "detect_leaks=0");
    assertEquals(new Outcome(0, "ran\n", ""), Child.run(asan));
  }

  private static double shareOfACore(Launch launch, String wait, long nanos) throws Exception {
    return Double.parseDouble(launch.main(IdleLoop.class, wait, "" + nanos).run().outOrThrow());
  }

  private static Launch withFaketime(Launch launch) throws IOException {
    try (Stream<Path> folders = Files.list(Paths.get("/usr/lib"))) {
      Path library =
          folders
              .map(f -> f.resolve("faketime/libfaketimeMT.so.1"))
              .filter(Files::exists)
              .findAny()
              .orElse(null);
      assumeTrue("libfaketime is not installed", library != null);
      return launch.preloading(library);
    }
  }

  private static String oneAllowedCore() throws IOException {
    return Yielders.status("Cpus_allowed_list").split("\\D")[0];
  }
}
