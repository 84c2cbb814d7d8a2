package hotprims.demo;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/**
 * An ordinary pacing loop, which knows nothing of hotprims. It prints its CPU time, then how late
 * each sleep ended, in nanoseconds.
 */
public final class Pacer {
  static final int TICKS = 3000;

  private Pacer() {}

  public static void main(String[] args) throws InterruptedException {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    long[] lateness = new long[TICKS];

    long cpuBefore = threads.getCurrentThreadCpuTime();
    for (int tick = 0; tick < TICKS; tick++) {
      lateness[tick] = sleepOneTick();
    }
    System.out.println(threads.getCurrentThreadCpuTime() - cpuBefore);

    for (long nanos : lateness) {
      System.out.println(nanos);
    }
  }

  private static long sleepOneTick() throws InterruptedException {
    long start = System.nanoTime();
    Thread.sleep(1);
    return System.nanoTime() - start - 1_000_000;
  }
}
