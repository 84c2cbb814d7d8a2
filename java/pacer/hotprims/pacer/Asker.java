package hotprims.pacer;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * An ordinary loop that hands a task to an executor and waits for it, and knows nothing of
 * hotprims. It warms up, and runs for as many milliseconds again, as its argument says. Its last
 * line is the number of round trips, their time and both threads' CPU time, in nanoseconds.
 */
public final class Asker {
  private Asker() {}

  public static void main(String[] args) throws Exception {
    ExecutorService executor = Executors.newSingleThreadExecutor();
    long nanos = Long.parseLong(args[0]) * 1_000_000;
    measure(executor, nanos);
    System.out.println(measure(executor, nanos));
    executor.shutdown();
  }

  private static String measure(ExecutorService executor, long nanos) throws Exception {
    long cpuBefore = cpuNanos();
    long start = System.nanoTime();
    long trips = 0;
    for (; System.nanoTime() - start < nanos; trips++) {
      executor.submit(() -> 0).get();
    }
    return "asked " + trips + " " + (System.nanoTime() - start) + " " + (cpuNanos() - cpuBefore);
  }

  private static long cpuNanos() {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    return Arrays.stream(threads.getAllThreadIds()).map(threads::getThreadCpuTime).sum();
  }
}
