package hotprims.conformance;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import hotprims.common.Late;
import hotprims.common.Threads;
import hotprims.common.Wait;
import java.lang.reflect.Field;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.junit.Test;

public class ParkTest extends Case {
  @Test
  public void aTimedParkIsNeverEarly() throws Exception {
    Random random = new Random(2);
    for (int i = 0; i < 3000; i++) {
      long nanos = 1 + random.nextInt(i % 50 == 0 ? 3_000_000 : 120_000);
      assertTakesAtLeast(nanos, () -> LockSupport.parkNanos(nanos));
    }
  }

  @Test
  public void parkUntilEndsOnTheWallClock() {
    for (int i = 0; i < 60; i++) {
      long deadline = System.currentTimeMillis() + 1 + i % 3;
      LockSupport.parkUntil(deadline);
      assertTrue(System.currentTimeMillis() >= deadline);
    }
  }

  @Test
  public void timesThatHavePassedReturnAndAreCounted() throws Exception {
    Field field = Late.type("sun.misc.Unsafe").getDeclaredField("theUnsafe");
    field.setAccessible(true);
    Object unsafe = field.get(null);
    Late.call(unsafe, "park", false, -1L);
    long before = MonitoringTest.waitedCount();
    Late.call(unsafe, "park", false, -1L);
    Late.call(unsafe, "park", false, Long.MIN_VALUE);
    for (long epochMillis : new long[] {0, -1, 1, System.currentTimeMillis() - 1}) {
      LockSupport.parkUntil(epochMillis);
    }
    assertEquals(6, MonitoringTest.waitedCount() - before);
  }

  @Test
  public void aPermitIsUsedOnceAndDoesNotAddUp() throws Exception {
    LockSupport.unpark(Thread.currentThread());
    LockSupport.unpark(Thread.currentThread());
    LockSupport.parkNanos(HOUR);
    assertTakesAtLeast(5 * MILLI, () -> LockSupport.parkNanos(5 * MILLI));
  }

  @Test
  public void aSetFlagEndsEveryParkAndStays() {
    Thread.currentThread().interrupt();
    for (int i = 0; i < 3; i++) {
      LockSupport.parkNanos(HOUR);
      LockSupport.parkUntil(Long.MAX_VALUE);
      LockSupport.park();
    }
    assertTrue(Thread.interrupted());
  }

  @Test
  public void unparkEndsAParkAndUsesThePermit() throws Exception {
    Task task =
        new Task(
            () -> {
              LockSupport.parkNanos(HOUR);
              assertFalse(Thread.interrupted());
              LockSupport.park();
            });
    LockSupport.unpark(task.awaitState(Thread.State.TIMED_WAITING).thread);
    LockSupport.unpark(task.awaitState(Thread.State.WAITING).thread);
    task.finish();
  }

  @Test
  public void unparkOfANullUnstartedOrDeadThreadDoesNothing() throws Exception {
    AtomicLong taken = new AtomicLong();
    Thread thread =
        new Thread(
            () -> {
              long start = System.nanoTime();
              LockSupport.parkNanos(5 * MILLI);
              taken.set(System.nanoTime() - start);
            });
    LockSupport.unpark(null);
    LockSupport.unpark(thread);
    thread.start();
    thread.join();
    LockSupport.unpark(thread);
    // Up to JDK 11 a new thread may have inherited a permit.
    assertTrue(Suite.JDK.release <= 11 || taken.get() >= 5 * MILLI);
  }

  @Test
  public void timeoutsInJavaUtilConcurrentAreNeverEarly() throws Exception {
    ReentrantLock lock = new ReentrantLock();
    Condition condition = lock.newCondition();
    ScheduledExecutorService executor = Executors.newScheduledThreadPool(1, Threads::newDaemon);
    CompletableFuture<Void> never = new CompletableFuture<>();
    TimeUnit unit = TimeUnit.NANOSECONDS;
    lock.lock();
    for (long time = 3_333; time < 2 * MILLI; time += time / 8) {
      long nanos = time;
      assertTakesAtLeast(nanos, () -> assertTrue(condition.awaitNanos(nanos) <= 0));
      assertTakesAtLeast(nanos, () -> Wait.POLL.pause(nanos));
      assertTakesAtLeast(nanos, () -> executor.schedule(() -> 0, nanos, unit).get());
      assertTakesAtLeast(
          nanos, () -> assertThrows(TimeoutException.class, () -> never.get(nanos, unit)));
    }
    executor.shutdown();
  }
}
