package hotprims.conformance.programs;

import hotprims.common.Wait;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/**
 * Prints the share of a core that a loop of one wait takes. Arguments: the wait, its nanoseconds.
 */
public final class IdleLoop {
  private IdleLoop() {}

  public static void main(String[] args) throws InterruptedException {
    Wait wait = Wait.named(args[0]);
    long nanos = Long.parseLong(args[1]);
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    long cpu = threads.getCurrentThreadCpuTime();
    long start = System.nanoTime();
    while (System.nanoTime() - start < 150_000_000) {
      wait.pause(nanos);
    }
    System.out.print(
        (threads.getCurrentThreadCpuTime() - cpu) / (double) (System.nanoTime() - start));
  }
}
