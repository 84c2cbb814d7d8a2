package hotprims.conformance;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;

import hotprims.common.Wait;
import org.junit.Test;

public class ObjectWaitTest extends Case {
  private final Object monitor = new Object();

  @Test
  public void waitAndJoinAreNeverEarly() throws Exception {
    for (int i = 0; i < 100; i++) {
      long millis = 1 + i % 2;
      assertTakesAtLeast(millis * MILLI, () -> waitOn(monitor, millis));
    }
    try (Task task = Task.blockedIn(Wait.SLEEP)) {
      assertTakesAtLeast(3 * MILLI, () -> task.thread.join(3));
    }
  }

  @Test
  public void nanosAreRoundedUpToAMillisecond() throws Exception {
    synchronized (monitor) {
      assertTakesAtLeast(MILLI, () -> monitor.wait(0, 1));
    }
  }

  @Test
  public void zeroWaitsUntilNotified() throws Exception {
    Task task = new Task(() -> waitOn(monitor, 0)).awaitState(Thread.State.WAITING);
    Thread.sleep(20);
    assertEquals(Thread.State.WAITING, task.thread.getState());
    notifyOn(monitor);
    task.finish();
  }

  @Test
  public void notifyEndsATimedWait() throws Exception {
    Task task = new Task(() -> waitOn(monitor, HOUR / MILLI));
    task.awaitState(Thread.State.TIMED_WAITING);
    notifyOn(monitor);
    task.finish();
  }

  @Test
  public void aWaitThatTimesOutMustGetTheMonitorBack() throws Exception {
    try (Task task = Task.repeating(() -> waitOn(monitor, 1))) {
      task.awaitState(Thread.State.TIMED_WAITING);
      synchronized (monitor) {
        task.awaitState(Thread.State.BLOCKED);
      }
    }
  }

  @Test
  public void badCallsAreRefused() {
    assertThrows(IllegalMonitorStateException.class, () -> monitor.wait(1));
    assertEquals(
        "timeout value is negative",
        assertThrows(IllegalArgumentException.class, () -> waitOn(monitor, -1)).getMessage());
  }

  @Test
  public void anInterruptThrowsWithNoMessageAndClearsTheFlag() {
    Thread.currentThread().interrupt();
    assertNull(assertThrows(InterruptedException.class, () -> waitOn(monitor, 5)).getMessage());
    assertFalse(Thread.interrupted());
  }

  static void waitOn(Object monitor, long millis) throws InterruptedException {
    synchronized (monitor) {
      monitor.wait(millis);
    }
  }

  static void notifyOn(Object monitor) {
    synchronized (monitor) {
      monitor.notifyAll();
    }
  }
}
