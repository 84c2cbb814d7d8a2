package hotprims.workloads;

import hotprims.common.Threads;
import hotprims.common.Wait;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** Programs that do not care for precision, and must not pay for it. */
final class Bystanders {
  private static final long WORK_STEPS = 400_000_000;

  private static volatile long sink;

  private Bystanders() {}

  /** The time that one worker a core takes for a fixed job. */
  static Figures workersBesideSleepers(int sleepers, long nanos) throws InterruptedException {
    work(WORK_STEPS / 20);
    startSleepers(sleepers, nanos);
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

  private static void startSleepers(int count, long nanos) {
    CountDownLatch allStarted = new CountDownLatch(1);
    for (int i = 0; i < count; i++) {
      Threads.daemon(
          () -> {
            allStarted.await();
            while (true) {
              Wait.SLEEP.pause(nanos);
            }
          });
    }
    allStarted.countDown();
  }
}
