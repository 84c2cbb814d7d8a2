package hotprims.conformance;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import hotprims.common.Child;
import hotprims.common.Outcome;
import hotprims.common.Wait;
import java.util.concurrent.locks.LockSupport;
import org.junit.Test;

/** A thread's timer slack is its own, and is inherited. No wait may leave a trace in it. */
public class TimerSlackTest extends Case {
  @Test
  public void everyWaitLeavesTheThreadItsOwnSlack() throws Exception {
    for (long slack : new long[] {1, 50 * MICRO, 77_777, 2 * MILLI}) {
      Probe.setTimerSlack(slack);
      for (Wait wait : Wait.values()) {
        for (long nanos : new long[] {45 * MICRO, MILLI}) {
          assertTakesAtLeast(nanos, () -> wait.pause(nanos));
          assertEquals(wait.name(), slack, Probe.timerSlack());
        }
      }
    }
  }

  @Test
  public void anInterruptedWaitDoesToo() throws Exception {
    Probe.setTimerSlack(3 * MILLI);
    Task task =
        new Task(
            () -> {
              assertThrows(InterruptedException.class, () -> InterruptTest.sleepOverAndOver(MILLI));
              assertEquals(3 * MILLI, Probe.timerSlack());
            });
    task.awaitState(Thread.State.TIMED_WAITING).thread.interrupt();
    task.finish();
  }

  @Test
  public void aChildProcessInheritsTheThreadsOwnSlack() throws Exception {
    Probe.setTimerSlack(123_456);
    LockSupport.parkNanos(100 * MICRO);
    Outcome child = Child.run(new ProcessBuilder("cat", "/proc/self/timerslack_ns"));
    assertEquals(new Outcome(0, "123456\n", ""), child);
  }
}
