package hotprims.conformance;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import hotprims.common.Threads;
import hotprims.common.Wait;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.Test;

public class SleepTest extends Case {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  @Test
  public void aNegativeTimeIsRefusedAndLeavesTheFlag() {
    Thread.currentThread().interrupt();
    Random random = new Random(1);
    for (int i = 0; i < 2000; i++) {
      long millis = i < 64 ? -1L << i : random.nextLong() | Long.MIN_VALUE;
      assertRefused("timeout value is negative", () -> Thread.sleep(millis));
      assertRefused("timeout value is negative", () -> Thread.sleep(millis, 1));
    }
    assertTrue(Thread.interrupted());
  }

  @Test
  public void nanosOutOfRangeAreRefused() {
    for (int nanos : new int[] {-1, 1_000_000, Integer.MIN_VALUE, Integer.MAX_VALUE}) {
      assertRefused("nanosecond timeout value out of range", () -> Thread.sleep(1, nanos));
    }
  }

  @Test
  public void aSetFlagIsClearedAndThrown() {
    Threads.Body[] sleeps = {
      () -> Thread.sleep(0),
      () -> Thread.sleep(0, 0),
      () -> Thread.sleep(0, 1),
      () -> Thread.sleep(1),
      () -> Thread.sleep(Long.MAX_VALUE),
    };
    for (Threads.Body sleep : sleeps) {
      Thread.currentThread().interrupt();
      assertEquals(
          "sleep interrupted", assertThrows(InterruptedException.class, sleep::run).getMessage());
      assertFalse(Thread.interrupted());
    }
  }

  @Test
  public void timeUnitSleepOfZeroOrLessDoesNothingAtAll() throws Exception {
    Thread.currentThread().interrupt();
    TimeUnit.NANOSECONDS.sleep(0);
    TimeUnit.DAYS.sleep(-1);
    assertTrue(Thread.interrupted());
  }

  @Test
  public void wholeMillisecondsAreNeverEarly() throws Exception {
    for (int i = 0; i < 240; i++) {
      long millis = i % 60 == 0 ? 23 : 1 + i % 2;
      assertTakesAtLeast(millis * MILLI, () -> Thread.sleep(millis));
    }
  }

  @Test
  public void noneOfAHundredThousandShortSleepsIsEarly() throws Exception {
    Task.inParallel(
        100,
        thread -> {
          Random random = new Random(thread);
          for (int i = 0; i < 1000; i++) {
            int nanos = 1 + random.nextInt(i % 2 == 0 ? 20_000 : 999_999);
            assertTakesAtLeast(nanos, () -> Thread.sleep(0, nanos));
          }
        });
  }

  @Test
  public void aLoneShortSleepIsNeverEarly() throws Exception {
    for (int i = 0; i < 400; i++) {
      int nanos = 10_000 + 251 * i;
      assertTakesAtLeast(nanos, () -> Thread.sleep(0, nanos));
    }
  }

  @Test
  public void aFractionOfAMillisecondIsNotRoundedDown() throws Exception {
    stockIsWrongUntil(11);
    for (long micros = 1001; micros < 2500; micros += 21) {
      long time = micros;
      assertTakesAtLeast(time * MICRO, () -> TimeUnit.MICROSECONDS.sleep(time));
    }
  }

  @Test
  public void aFractionOfAMillisecondIsNotRoundedUp() throws Exception {
    stockIsWrongUntil(17);
    await("a sleep under 1 ms", () -> nanosTaken(() -> Thread.sleep(0, 100_000)) < MILLI);
  }

  @Test
  public void theLongestWaitsBlockUseNoCpuAndCanBeInterrupted() throws Exception {
    long overflowsInNanos = Long.MAX_VALUE / MILLI + 1;
    Object monitor = new Object();
    List<Threads.Body> waits = new ArrayList<>();
    for (long time : new long[] {Long.MAX_VALUE, Long.MAX_VALUE - 1, overflowsInNanos, 1L << 58}) {
      waits.add(() -> Thread.sleep(time));
      waits.add(() -> Thread.sleep(time - 1, 1));
      waits.add(() -> LockSupport.parkNanos(time));
      waits.add(() -> LockSupport.parkUntil(time));
      waits.add(() -> ObjectWaitTest.waitOn(monitor, time));
    }
    List<Task> tasks = new ArrayList<>();
    for (Threads.Body wait : waits) {
      tasks.add(new Task(wait).awaitState(Thread.State.TIMED_WAITING));
    }
    Thread.sleep(200);
    for (Task task : tasks) {
      assertEquals(Thread.State.TIMED_WAITING, task.thread.getState());
      assertTrue(THREADS.getThreadCpuTime(task.thread.getId()) < 10 * MILLI);
      task.close();
    }
  }

  @Test
  public void theLongestTimeWithNanosOverflowsOnlyUpToJdk11() throws Exception {
    if (Suite.JDK.release <= 11) {
      assertRefused("timeout value is negative", () -> Thread.sleep(Long.MAX_VALUE, 999_999));
    } else {
      new Task(() -> Thread.sleep(Long.MAX_VALUE, 999_999))
          .awaitState(Thread.State.TIMED_WAITING)
          .close();
    }
  }

  @Test
  public void sleepNeitherUsesNorEndsOnThePermit() throws Exception {
    for (long nanos : new long[] {500 * MICRO, MILLI, 10 * MILLI}) {
      LockSupport.unpark(Thread.currentThread());
      assertTakesAtLeast(nanos, () -> Wait.SLEEP_NANOS.pause(nanos));
      LockSupport.park();
    }
    Thread sleeper = Thread.currentThread();
    try (Task unparker = Task.repeating(() -> LockSupport.unpark(sleeper))) {
      for (int i = 0; i < 20; i++) {
        assertTakesAtLeast(MILLI, () -> Thread.sleep(1));
      }
      assertTrue(unparker.thread.isAlive());
    }
  }

  @Test
  public void sleepKeepsItsMonitors() throws Exception {
    Object monitor = new Object();
    synchronized (monitor) {
      Thread.sleep(1, 1);
      assertTrue(Thread.holdsLock(monitor));
    }
  }

  private static void assertRefused(String message, Threads.Body sleep) {
    assertEquals(message, assertThrows(IllegalArgumentException.class, sleep::run).getMessage());
  }
}
