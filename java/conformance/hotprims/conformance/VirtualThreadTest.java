package hotprims.conformance;

import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;

import hotprims.common.Threads;
import hotprims.common.Wait;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.Before;
import org.junit.Test;

public class VirtualThreadTest extends Case {
  @Before
  public void onlyWhereTheyExist() {
    since(21);
  }

  @Test
  public void noWaitIsEarlyAndTheThreadStaysItself() throws Exception {
    List<Task> tasks = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      tasks.add(new Task(Threads.virtual(), VirtualThreadTest::waitInEveryWay));
    }
    for (Task task : tasks) {
      task.finish();
    }
  }

  @Test
  public void aPinnedThreadWaitsOnItsCarrierAndCanBeInterrupted() throws Exception {
    AtomicBoolean lastWait = new AtomicBoolean();
    Threads.Body pinned =
        () -> {
          waitInEveryWay();
          lastWait.set(true);
          assertThrows(InterruptedException.class, () -> Wait.SLEEP.pause(HOUR));
          assertFalse(Thread.interrupted());
        };
    Task task = new Task(Threads.virtual(), () -> Threads.pinnedOnce(pinned));
    await("its last wait", () -> lastWait.get() || !task.thread.isAlive());
    task.thread.interrupt();
    task.finish();
  }

  @Test
  public void notifyEndsAVirtualThreadsTimedWait() throws Exception {
    Object monitor = new Object();
    Task task = new Task(Threads.virtual(), () -> ObjectWaitTest.waitOn(monitor, HOUR / MILLI));
    task.awaitState(Thread.State.TIMED_WAITING);
    System.gc();
    ObjectWaitTest.notifyOn(monitor);
    task.finish();
  }

  private static void waitInEveryWay() throws Exception {
    Thread self = Thread.currentThread();
    for (int i = 0; i < 10; i++) {
      // A virtual thread's sleep and park may leave a permit, so a bare park may return at once.
      for (Wait wait : new Wait[] {Wait.SLEEP, Wait.TIME_UNIT, Wait.POLL, Wait.OBJECT_WAIT}) {
        assertTakesAtLeast(700 * MICRO, () -> wait.pause(700 * MICRO));
        Thread.yield();
        assertSame(self, Thread.currentThread());
      }
    }
  }
}
