package hotprims.conformance;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeTrue;

import hotprims.common.Child;
import hotprims.common.Threads;
import hotprims.common.Tool;
import hotprims.common.Wait;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import org.junit.After;
import org.junit.Test;

/** What Thread.getState, ThreadMXBean, jstack and jcmd see, in short waits as in long ones. */
public class MonitoringTest extends Case {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final long[] LENGTHS = {600 * MICRO, MILLI, 3 * MILLI};

  @After
  public void stopMonitoringContention() {
    THREADS.setThreadContentionMonitoringEnabled(false);
  }

  @Test
  public void aWaitingThreadIsTimedWaitingAndNotInNative() throws Exception {
    for (Wait wait : new Wait[] {Wait.SLEEP_NANOS, Wait.PARK, Wait.OBJECT_WAIT}) {
      for (long nanos : LENGTHS) {
        try (Task task = Task.repeating(() -> wait.pause(nanos))) {
          // A thread that is waiting for a core may be in any state, so we ask only for a good run.
          await(wait + " of " + nanos + " ns looks like a wait", () -> looksBlocked(task.thread));
        }
      }
    }
  }

  @Test
  public void aThreadIsRunnableAfterEveryWait() throws Exception {
    for (Wait wait : Wait.values()) {
      for (long nanos : new long[] {1, 200 * MICRO, MILLI, 2 * MILLI}) {
        wait.pause(nanos);
        assertEquals(Thread.State.RUNNABLE, Thread.currentThread().getState());
      }
    }
  }

  @Test
  public void eachWaitIsCountedOnce() throws Exception {
    for (Wait wait : new Wait[] {Wait.SLEEP, Wait.SLEEP_NANOS, Wait.PARK, Wait.OBJECT_WAIT}) {
      for (long nanos : new long[] {1, 30 * MICRO, 600 * MICRO, MILLI, 2_400 * MICRO}) {
        long before = waitedCount();
        for (int i = 0; i < 5; i++) {
          wait.pause(nanos);
        }
        assertEquals(wait + " of " + nanos + " ns", 5, waitedCount() - before);
      }
    }
  }

  @Test
  public void sleepOfZeroAndAParkWithAPermitCountButARefusedSleepDoesNot() throws Exception {
    long before = waitedCount();
    Thread.sleep(0);
    LockSupport.unpark(Thread.currentThread());
    LockSupport.parkNanos(HOUR);
    Thread.currentThread().interrupt();
    assertThrows(InterruptedException.class, () -> Thread.sleep(1));
    assertEquals(2, waitedCount() - before);
  }

  @Test
  public void waitedTimeGrowsByTheWaitsOnlyWhileItIsMonitored() throws Exception {
    for (Wait wait : new Wait[] {Wait.SLEEP_NANOS, Wait.PARK, Wait.OBJECT_WAIT}) {
      for (long nanos : LENGTHS) {
        assertEquals(-1, ownInfo().getWaitedTime());
        THREADS.setThreadContentionMonitoringEnabled(true);
        assertEquals(0, ownInfo().getWaitedTime());
        long taken = 0;
        for (long asked = 0; asked < 30 * MILLI; asked += nanos) {
          taken += nanosTaken(() -> wait.pause(nanos));
        }
        long reported = ownInfo().getWaitedTime();
        String text = wait + " of " + nanos + " ns: " + reported + " ms";
        assertTrue(text, reported >= (nanos < MILLI ? 29 : 30) && reported <= taken / MILLI + 1);
        long[] self = {Thread.currentThread().getId()};
        assertEquals(reported, THREADS.getThreadInfo(self, true, true)[0].getWaitedTime());
        THREADS.setThreadContentionMonitoringEnabled(false);
      }
    }
  }

  @Test
  public void lockInfoNamesWhatAThreadWaitsOn() throws Exception {
    Object lock = new StringBuilder();
    String name = lock.getClass().getName() + "@" + Integer.toHexString(lock.hashCode());
    assertLockName(name, () -> LockSupport.parkNanos(lock, 600 * MICRO));
    assertLockName(name, () -> ObjectWaitTest.waitOn(lock, 1));
    assertLockName(null, () -> Thread.sleep(1));
  }

  @Test
  public void threadDumpsShowShortWaitsAsTheyShowLongOnes() throws Exception {
    Map<String, String> expected = new TreeMap<>();
    List<Task> tasks = new ArrayList<>();
    for (Wait wait : new Wait[] {Wait.SLEEP_NANOS, Wait.PARK, Wait.OBJECT_WAIT}) {
      for (long nanos : new long[] {900 * MICRO, MILLI, HOUR}) {
        Task task = Task.repeating(() -> wait.pause(nanos));
        task.thread.setName(wait + "-" + nanos);
        tasks.add(task);
        String header = wait == Wait.OBJECT_WAIT ? "in Object.wait\\(\\)" : "waiting on condition";
        String detail =
            wait == Wait.PARK
                ? "parking"
                : wait == Wait.OBJECT_WAIT ? "on object monitor" : "sleeping";
        // A short wait inside the VM ends while the dump is printed, and the VM's hint with it.
        boolean outsideVm = !Suite.STOCK && Suite.JDK.release <= 17 && wait == Wait.SLEEP_NANOS;
        header = nanos == HOUR || outsideVm ? header : "";
        expected.put(task.thread.getName(), header + ".*\n.*TIMED_WAITING \\(" + detail + "\\)");
      }
    }
    for (String tool : new String[] {"jstack", "jcmd"}) {
      // A dump may catch a thread between two waits, so each need only be right in one dump.
      // JDK 11 catches over half of the short sleeps inside the VM, under its own hint "sleeping".
      Map<String, String> unseen = new TreeMap<>(expected);
      for (int attempt = 0; attempt < 40 && !unseen.isEmpty(); attempt++) {
        String dump = dumpThreads(tool);
        unseen.entrySet().removeIf(e -> shows(dump, e.getKey(), e.getValue()));
      }
      assertEquals(tool, Collections.emptyMap(), unseen);
    }
    tasks.forEach(Task::close);
  }

  @Test
  public void aThreadDumpDoesNotShowAnInterruptedSleeperAsSleeping() throws Exception {
    stockIsWrongUntil(Integer.MAX_VALUE);
    AtomicBoolean woken = new AtomicBoolean();
    Task task =
        new Task(
            () -> {
              assertThrows(InterruptedException.class, () -> Wait.SLEEP.pause(HOUR));
              woken.set(true);
              while (!Thread.interrupted()) {
                Thread.yield();
              }
            });
    task.thread.setName("interrupted");
    task.awaitState(Thread.State.TIMED_WAITING).thread.interrupt();
    await("it wakes", woken::get);
    String dump = dumpThreads("jstack");
    task.close();
    // Up to JDK 11, any thread that a safepoint has stopped may be "waiting on condition".
    assertTrue(dump, shows(dump, "interrupted", "(runnable|waiting on condition).*\n.*RUNNABLE"));
  }

  static long waitedCount() {
    return ownInfo().getWaitedCount();
  }

  private static ThreadInfo ownInfo() {
    return THREADS.getThreadInfo(Thread.currentThread().getId());
  }

  private static boolean looksBlocked(Thread thread) {
    int blocked = 0;
    for (int i = 0; i < 20; i++) {
      ThreadInfo info = THREADS.getThreadInfo(thread.getId());
      boolean waiting = thread.getState() == Thread.State.TIMED_WAITING;
      blocked +=
          waiting && info.getThreadState() == thread.getState() && !info.isInNative() ? 1 : 0;
      LockSupport.parkNanos(137 * MICRO);
    }
    return blocked >= 17;
  }

  private static void assertLockName(String name, Threads.Body wait) throws Exception {
    try (Task task = Task.repeating(wait)) {
      await(
          "it waits on " + name,
          () -> {
            ThreadInfo info = THREADS.getThreadInfo(task.thread.getId(), 1);
            return info.getThreadState() == Thread.State.TIMED_WAITING
                && String.valueOf(name).equals(String.valueOf(info.getLockName()));
          });
    }
  }

  private static boolean shows(String dump, String thread, String state) {
    return Pattern.compile("\"" + thread + "\".* nid=\\S+ " + state).matcher(dump).find();
  }

  private static String dumpThreads(String tool) throws Exception {
    Path program = Suite.JDK.tool(tool);
    assumeTrue("this JDK has no " + tool, Files.exists(program));
    ProcessBuilder command = new ProcessBuilder(program.toString(), Tool.ownPid());
    if (tool.equals("jcmd")) {
      command.command().add("Thread.print");
    }
    return Child.run(command).outOrThrow();
  }
}
