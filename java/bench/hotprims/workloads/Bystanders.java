package hotprims.workloads;

import hotprims.common.CpuQuota;
import hotprims.common.Threads;
import hotprims.common.Wait;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** Programs that do not care for precision, and must not pay for it. */
final class Bystanders {
  private static final long WORK_STEPS = 400_000_000;

  private static volatile long sink;

  private Bystanders() {}

  static Figures idleLoop(Wait wait, long nanos) throws InterruptedException {
    double share = 0;
    for (long length : new long[] {200_000_000, 600_000_000}) { // The first pass warms up.
      long cpu = Figures.cpuNanos();
      long start = System.nanoTime();
      while (System.nanoTime() - start < length) {
        wait.pause(nanos);
      }
      share = (Figures.cpuNanos() - cpu) / (double) (System.nanoTime() - start);
    }
    return new Figures().and("% of a core", 100 * share);
  }

  /** The time that one worker a core takes for a fixed job. */
  static Figures workersBesideSleepers(int sleepers, long nanos) throws InterruptedException {
    work(WORK_STEPS / 20);
    startWaiters(sleepers, Wait.SLEEP, nanos);
    Thread.sleep(300);
    long start = System.nanoTime();
    List<Thread> workers = new ArrayList<>();
    for (int i = 0; i < Runtime.getRuntime().availableProcessors(); i++) {
      workers.add(Threads.daemon(() -> work(WORK_STEPS)));
    }
    for (Thread worker : workers) {
      worker.join();
    }
    return new Figures().and("ms", (System.nanoTime() - start) / 1e6);
  }

  /** How many of 30 periods are throttled while threads park for 1 ms each. */
  static Figures underQuota(int threads, Path cgroup) throws Exception {
    startWaiters(threads, Wait.PARK, 1_000_000);
    Thread.sleep(1500);
    long before = CpuQuota.throttledPeriods(cgroup);
    Thread.sleep(3000);
    return new Figures().and("throttled", CpuQuota.throttledPeriods(cgroup) - before);
  }

  static void work(long steps) {
    for (long done = 0; done < steps; done += 1000) {
      sink = shuffle(done + 1);
    }
  }

  private static long shuffle(long seed) {
    long x = seed;
    for (int i = 0; i < 1000; i++) {
      x ^= x << 13;
      x ^= x >>> 7;
      x ^= x << 17;
    }
    return x;
  }

  private static void startWaiters(int count, Wait wait, long nanos) {
    CountDownLatch allStarted = new CountDownLatch(1);
    for (int i = 0; i < count; i++) {
      Threads.daemon(
          () -> {
            allStarted.await();
            while (true) {
              wait.pause(nanos);
            }
          });
    }
    allStarted.countDown();
  }
}
