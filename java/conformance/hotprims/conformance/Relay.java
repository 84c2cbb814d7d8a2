package hotprims.conformance;

import static org.junit.Assert.assertEquals;

import java.lang.management.ManagementFactory;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * Two threads pass a turn back and forth. Most passes come at once, so that the threads come to
 * spin, and the rest come all round the moment when a spin gives up. A lost wake-up is a hang.
 */
final class Relay {
  enum Way {
    PARK,
    TIMED_PARK,
    ENDLESS_PARK,
    INTERRUPT,
    WAIT,
    TIMED_WAIT
  }

  final AtomicLong turn = new AtomicLong();

  private final Way way;
  private final Thread[] threads = new Thread[2];
  private final Object monitor = new Object();

  Relay(Way way) {
    this.way = way;
  }

  /** Each thread runs `afterwards` when it has made its last pass. */
  void run(long passes, long seed, Task.Step afterwards) throws Exception {
    turn.set(-2);
    Task.inParallel(
        2,
        seat -> {
          threads[seat] = Thread.currentThread();
          Random random = new Random(seed + seat);
          long counted = waitedCount();
          long waits = 0;
          for (turn.incrementAndGet(); turn.get() < 0; ) {
            Thread.yield();
          }
          for (long next = seat; next < passes; next += 2) {
            waits += awaitTurn(next);
            if (random.nextInt(64) == 0) {
              long end = System.nanoTime() + random.nextInt(40_000);
              while (System.nanoTime() < end) {
                continue;
              }
            }
            pass(threads[1 - seat]);
          }
          // Loading a class or linking a lambda may wait too.
          assertEquals(way + ": waits counted", waits, waitedCount() - counted, 5);
          afterwards.run(seat);
        });
    assertEquals(passes, turn.get());
  }

  private static long waitedCount() {
    return ManagementFactory.getThreadMXBean()
        .getThreadInfo(Thread.currentThread().getId())
        .getWaitedCount();
  }

  /** Gives the number of waits that it took. */
  private int awaitTurn(long wanted) throws InterruptedException {
    int waits = 0;
    if (way == Way.WAIT || way == Way.TIMED_WAIT) {
      synchronized (monitor) {
        for (; turn.get() != wanted; waits++) {
          monitor.wait(way == Way.WAIT ? 0 : Case.HOUR / Case.MILLI);
        }
      }
      return waits;
    }
    for (; turn.get() != wanted; waits++) {
      if (way == Way.TIMED_PARK || way == Way.ENDLESS_PARK) {
        LockSupport.parkNanos(way == Way.TIMED_PARK ? Case.HOUR : Long.MAX_VALUE);
      } else {
        LockSupport.park();
      }
      Thread.interrupted();
    }
    return waits;
  }

  private void pass(Thread other) {
    if (way == Way.WAIT || way == Way.TIMED_WAIT) {
      synchronized (monitor) {
        turn.incrementAndGet();
        monitor.notify();
      }
      return;
    }
    turn.incrementAndGet();
    if (way == Way.INTERRUPT) {
      other.interrupt();
    } else {
      LockSupport.unpark(other);
    }
  }
}
