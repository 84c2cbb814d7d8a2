package hotprims.workloads;

import hotprims.common.Threads;
import java.util.Arrays;
import java.util.concurrent.ThreadFactory;
import java.util.function.IntConsumer;

/** How fast one thread gets another to run. */
final class HandOff {
  private static final int BATCHES = 9;

  private static volatile long turn;

  private interface Batch {
    void run() throws InterruptedException;
  }

  private HandOff() {}

  static Figures byYield(int threads) throws InterruptedException {
    return passRound(threads, 24_000);
  }

  static Figures yieldAlone() throws InterruptedException {
    int yields = 100_000;
    return nanosEach(yields, () -> yieldTimes(yields));
  }

  static Figures betweenVirtualThreads() throws InterruptedException {
    int yields = 150_000;
    ThreadFactory virtual = Threads.virtual();
    return nanosEach(
        2 * yields,
        () -> {
          Thread other = Threads.start(virtual, () -> yieldTimes(yields));
          Threads.start(virtual, () -> yieldTimes(yields)).join();
          other.join();
        });
  }

  /** From the call of interrupt() until a sleeper runs again. */
  static Figures byInterrupt() throws Exception {
    Trial interrupt = Trial.interrupting();
    long[] delays = new long[6000];
    for (int i = 0; i < delays.length; i++) {
      spinUntil(System.nanoTime() + 60_000); // The sleeper goes back to sleep meanwhile.
      delays[i] = interrupt.run(0);
    }
    long[] warm = Arrays.copyOfRange(delays, delays.length / 2, delays.length);
    return new Figures().and("us", Figures.medianMicros(warm));
  }

  static void spinUntil(long nanoTime) {
    while (System.nanoTime() < nanoTime) {
      continue;
    }
  }

  private static void yieldTimes(int count) {
    for (int i = 0; i < count; i++) {
      Thread.yield();
    }
  }

  /** The threads, of which this is the first, pass a turn round and yield until theirs comes. */
  private static Figures passRound(int threads, int turns) throws InterruptedException {
    IntConsumer takeTurn =
        seat -> {
          while (turn % threads != seat) {
            Thread.yield();
          }
          turn++;
        };
    for (int i = 1; i < threads; i++) {
      int seat = i;
      Threads.daemon(
          () -> {
            while (true) {
              takeTurn.accept(seat);
            }
          });
    }
    return nanosEach(
        turns,
        () -> {
          for (int i = 0; i < turns / threads; i++) {
            takeTurn.accept(0);
          }
        });
  }

  /** The median over several batches, which leaves out the warm-up. */
  private static Figures nanosEach(int operations, Batch batch) throws InterruptedException {
    long[] times = new long[BATCHES];
    for (int i = 0; i < BATCHES; i++) {
      long start = System.nanoTime();
      batch.run();
      times[i] = System.nanoTime() - start;
    }
    return new Figures().and("ns", Figures.medianMicros(times) * 1e3 / operations);
  }
}
