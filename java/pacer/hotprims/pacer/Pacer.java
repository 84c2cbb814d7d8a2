package hotprims.pacer;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/**
 * An ordinary pacing loop, which knows nothing of hotprims. It runs for as many milliseconds as its
 * argument says. Its last line is its CPU time, then how late each sleep ended, in nanoseconds.
 */
public final class Pacer {
  private static final long TICK = 1_000_000;

  private Pacer() {}

  public static void main(String[] args) throws InterruptedException {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    long[] lateness = new long[Integer.parseInt(args[0])];
    int ticks = 0;

    long cpuBefore = threads.getCurrentThreadCpuTime();
    for (long left = lateness.length * TICK; left > 0; left -= TICK + lateness[ticks++]) {
      lateness[ticks] = sleepOneTick();
    }
    StringBuilder line = new StringBuilder("paced ");
    line.append(threads.getCurrentThreadCpuTime() - cpuBefore);

    for (int tick = 0; tick < ticks; tick++) {
      line.append(' ').append(lateness[tick]);
    }
    System.out.println(line);
  }

  private static long sleepOneTick() throws InterruptedException {
    long start = System.nanoTime();
    Thread.sleep(1);
    return System.nanoTime() - start - TICK;
  }
}
