package hotprims.conformance;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import hotprims.common.Wait;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.junit.Test;

public class InterruptTest extends Case {
  @Test
  public void anInterruptEndsEveryKindOfWait() throws Exception {
    for (Wait wait : Wait.values()) {
      Task task = Task.blockedIn(wait);
      task.thread.interrupt();
      Throwable thrown = task.outcome();
      assertEquals(wait.name(), wait != Wait.PARK, thrown instanceof InterruptedException);
    }
  }

  @Test
  public void anInterruptedSleepClearsTheFlagAndRestoresTheState() throws Exception {
    for (long nanos : new long[] {400 * MICRO, MILLI, 2 * MILLI, HOUR}) {
      Task task =
          new Task(
              () -> {
                InterruptedException thrown =
                    assertThrows(InterruptedException.class, () -> sleepOverAndOver(nanos));
                assertEquals("sleep interrupted", thrown.getMessage());
                assertFalse(Thread.currentThread().isInterrupted());
                assertEquals(Thread.State.RUNNABLE, Thread.currentThread().getState());
              });
      task.awaitState(Thread.State.TIMED_WAITING).thread.interrupt();
      task.finish();
    }
  }

  @Test
  public void aClearedInterruptLeavesNothingForSleepOrWait() throws Exception {
    for (Wait wait : new Wait[] {Wait.SLEEP, Wait.SLEEP_NANOS, Wait.OBJECT_WAIT}) {
      for (long nanos : new long[] {700 * MICRO, 3 * MILLI}) {
        Thread.currentThread().interrupt();
        Thread.currentThread().interrupt();
        assertTrue(Thread.interrupted());
        assertTakesAtLeast(nanos, () -> wait.pause(nanos));
      }
    }
  }

  @Test
  public void anInterruptLeavesAPermit() {
    Thread.currentThread().interrupt();
    assertTrue(Thread.interrupted());
    LockSupport.parkNanos(HOUR);
  }

  @Test
  public void anInterruptBeforeStartIsKeptFromJdk17On() throws Exception {
    AtomicBoolean seen = new AtomicBoolean();
    Thread thread = new Thread(() -> seen.set(Thread.interrupted()));
    thread.interrupt();
    thread.start();
    thread.join();
    assertEquals(Suite.JDK.release >= 14, seen.get());
    thread.interrupt();
    assertEquals(Suite.JDK.release >= 14, thread.isInterrupted());
  }

  @Test
  public void anInterruptReachesOnlyItsTarget() throws Exception {
    Thread target = Thread.currentThread();
    try (Task other = Task.repeating(() -> assertTakesAtLeast(MILLI, () -> Thread.sleep(1)))) {
      for (int i = 0; i < 2000; i++) {
        target.interrupt();
        assertThrows(InterruptedException.class, () -> Thread.sleep(1));
      }
      assertTrue(other.thread.isAlive());
    }
  }

  static void sleepOverAndOver(long nanos) throws InterruptedException {
    while (true) {
      Wait.SLEEP_NANOS.pause(nanos);
    }
  }
}
