package hotprims.conformance;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import hotprims.common.Late;
import hotprims.common.Wait;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.Before;
import org.junit.Test;

/** The methods that JDK 20 took away. */
public class StopAndSuspendTest extends Case {
  @Before
  public void onlyWhereTheyWork() {
    until(18);
  }

  @Test
  public void stopEndsAnyWaitAndLeavesTheFlagSetOnlyAfterPark() throws Exception {
    for (Wait wait : new Wait[] {Wait.SLEEP, Wait.OBJECT_WAIT, Wait.PARK}) {
      Task task =
          new Task(
              () -> {
                assertThrows(ThreadDeath.class, () -> wait.pause(HOUR));
                assertEquals(wait == Wait.PARK, Thread.interrupted());
              });
      Late.call(task.awaitState(Thread.State.TIMED_WAITING).thread, "stop");
      task.finish();
    }
  }

  @Test
  public void stopIsNotLostOrOverwrittenInAShortSleep() throws Exception {
    for (int i = 0; i < 60; i++) {
      long nanos = i % 2 == 0 ? 700 * MICRO : MILLI;
      Task task =
          new Task(
              () -> {
                try {
                  InterruptTest.sleepOverAndOver(nanos);
                } catch (ThreadDeath expected) {
                  assertEquals(Thread.State.RUNNABLE, Thread.currentThread().getState());
                }
              });
      Late.call(task.awaitState(Thread.State.TIMED_WAITING).thread, "stop");
      task.finish();
    }
  }

  @Test
  public void aThreadCanStopItself() {
    assertThrows(ThreadDeath.class, () -> Late.call(Thread.currentThread(), "stop"));
  }

  @Test
  public void suspensionDoesNotWakeASleeper() throws Exception {
    Task task = new Task(() -> assertTakesAtLeast(300 * MILLI, () -> Thread.sleep(300)));
    Late.call(task.awaitState(Thread.State.TIMED_WAITING).thread, "suspend");
    Late.call(task.thread, "resume");
    task.finish();
  }

  @Test
  public void countStackFramesCountsThoseOfASuspendedThread() throws Exception {
    until(11);
    try (Task task = Task.blockedIn(Wait.SLEEP)) {
      assertThrows(
          IllegalThreadStateException.class, () -> Late.call(task.thread, "countStackFrames"));
      Late.call(task.thread, "suspend");
      Object frames = Late.call(task.thread, "countStackFrames");
      Late.call(task.thread, "resume");
      // It leaves out native frames, and a stack trace leaves out those of lambdas.
      assertTrue((int) frames >= task.thread.getStackTrace().length - 1);
    }
  }

  @Test
  public void aSuspendedThreadLeavesNoWaitUntilItIsResumed() throws Exception {
    for (Wait wait : new Wait[] {Wait.SLEEP, Wait.SLEEP_NANOS, Wait.PARK}) {
      AtomicLong rounds = new AtomicLong();
      try (Task task =
          Task.repeating(
              () -> {
                wait.pause(600 * MICRO);
                rounds.incrementAndGet();
              })) {
        Late.call(task.awaitState(Thread.State.TIMED_WAITING).thread, "suspend");
        long before = rounds.get();
        try {
          Thread.sleep(20);
          assertEquals(before, rounds.get());
        } finally {
          Late.call(task.thread, "resume");
        }
        await("it runs again", () -> rounds.get() > before);
      }
    }
  }
}
