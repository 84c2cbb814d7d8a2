package hotprims.bench;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import hotprims.common.Threads;
import hotprims.common.Wait;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/** How late waits end by System.nanoTime(), and the CPU that each costs. */
final class Lateness {
  private static final long RUN_NANOS = 400_000_000;
  private static final int FEWEST_WAITS = 30;
  private static final int WAITS_TO_COMPILE = 700;

  private interface Trial {
    long latenessNanos() throws Exception;
  }

  private Lateness() {}

  /** In a program that has run for long enough for the JIT to compile its loop. */
  static Figures of(Wait wait, long nanos) throws Exception {
    for (int i = 0; i < WAITS_TO_COMPILE; i++) {
      once(wait, wait == Wait.SLEEP ? 0 : 50_000);
    }
    return interpreted(wait, nanos);
  }

  /** From the program's first wait on. */
  static Figures interpreted(Wait wait, long nanos) throws Exception {
    return repeat(nanos, RUN_NANOS, () -> once(wait, nanos));
  }

  static Figures besideBusyCores(Wait wait, long nanos) throws Exception {
    for (int i = 0; i < Runtime.getRuntime().availableProcessors(); i++) {
      Threads.daemon(() -> Bystanders.work(Long.MAX_VALUE));
    }
    Figures figures = repeat(nanos, 5 * RUN_NANOS, () -> once(wait, nanos));
    figures.remove("cpu");
    return figures;
  }

  static Figures ofVirtualThread(boolean pinned, long nanos) throws Exception {
    Figures figures = new Figures();
    Threads.Body measure = () -> figures.putAll(of(Wait.TIME_UNIT, nanos));
    Threads.start(Threads.virtual(), pinned ? () -> Threads.pinnedOnce(measure) : measure).join();
    return figures;
  }

  static Figures ofScheduledTask(long nanos) throws Exception {
    ScheduledExecutorService executor = Executors.newScheduledThreadPool(1, Threads::newDaemon);
    return repeat(
        nanos,
        RUN_NANOS,
        () -> {
          long start = System.nanoTime();
          return executor.schedule(System::nanoTime, nanos, NANOSECONDS).get() - start - nanos;
        });
  }

  private static long once(Wait wait, long nanos) throws InterruptedException {
    long start = System.nanoTime();
    wait.pause(nanos);
    return System.nanoTime() - start - nanos;
  }

  private static Figures repeat(long nanos, long runNanos, Trial trial) throws Exception {
    long[] lateness = new long[(int) Math.max(FEWEST_WAITS, runNanos / Math.max(nanos, 200_000))];
    for (int i = 0; i < lateness.length / 4; i++) {
      trial.latenessNanos();
    }
    Figures.cpuNanos();
    long cpuBefore = Figures.cpuNanos();
    for (int i = 0; i < lateness.length; i++) {
      lateness[i] = trial.latenessNanos();
    }
    double cpu = (Figures.cpuNanos() - cpuBefore) / 1e3 / lateness.length;
    return Figures.ofPercentiles(lateness).and("cpu", cpu);
  }
}
