package hotprims.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import hotprims.common.Late;
import hotprims.common.Threads;
import hotprims.common.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.junit.Test;

/** The rows of Thread's table that do not wait. */
public class ThreadRowsTest extends Case {
  @Test
  public void startRunsAThreadOnceAndItIsAliveMeanwhile() throws Exception {
    assertFalse(new Thread().isAlive());
    Task task = Task.blockedIn(Wait.PARK);
    assertTrue(task.thread.isAlive());
    assertThrows(IllegalThreadStateException.class, task.thread::start);
    task.close();
    assertFalse(task.thread.isAlive());
  }

  @Test
  public void currentThreadIsTheOneThatRunsAndIdsRise() throws Exception {
    AtomicReference<Thread> seen = new AtomicReference<>();
    Task task = new Task(() -> seen.set(Thread.currentThread()));
    task.finish();
    assertSame(task.thread, seen.get());
    assertTrue(new Thread().getId() > task.thread.getId());
  }

  @Test
  public void priorityIsKept() throws Exception {
    try (Task task = Task.blockedIn(Wait.SLEEP)) {
      task.thread.setPriority(3);
      assertEquals(3, task.thread.getPriority());
    }
  }

  @Test
  public void yieldLeavesTheFlagAndIsNoWait() {
    long before = MonitoringTest.waitedCount();
    Thread.currentThread().interrupt();
    for (int i = 0; i < 100; i++) {
      Thread.yield();
    }
    assertTrue(Thread.currentThread().isInterrupted());
    assertTrue(Thread.interrupted());
    assertFalse(Thread.interrupted());
    assertEquals(before, MonitoringTest.waitedCount());
  }

  @Test
  public void holdsLockKnowsItsMonitors() {
    assertFalse(Thread.holdsLock(this));
    synchronized (this) {
      assertTrue(Thread.holdsLock(this));
    }
    assertThrows(NullPointerException.class, () -> Thread.holdsLock(null));
  }

  @Test
  public void stacksShowTheNativeSleepOnTop() throws Exception {
    try (Task task = Task.blockedIn(Wait.SLEEP)) {
      StackTraceElement[] stack = task.thread.getStackTrace();
      assertTrue(stack[0].isNativeMethod());
      assertContains("java.lang.Thread.sleep", stack[0].toString());
      assertEquals(stack[0], Thread.getAllStackTraces().get(task.thread)[0]);
    }
  }

  @Test
  public void aThreadNamesItselfInFifteenBytes() throws Exception {
    String[][] cases = {
      {"pacer", "pacer"},
      {"", ""},
      {"%s%n 0123456789", "%s%n 0123456789"},
      {"\u00e9t\u00e9-\u20ac\u20ac\u20ac", "\u00e9t\u00e9-\u20ac\u20ac\u20ac"},
    };
    for (String[] names : cases) {
      Thread.currentThread().setName(names[0]);
      assertEquals(names[1], osName(Probe.osThreadId()));
    }
    // Later releases keep the end of a long name too.
    Thread.currentThread().setName("0123456789abcdefghij");
    assertContains(osName(Probe.osThreadId()), "0123456789abcde 0123456..efghij");
  }

  @Test
  public void oneThreadCannotNameAnotherForTheOs() throws Exception {
    Thread.currentThread().setName("mine");
    int self = Probe.osThreadId();
    Thread target = Thread.currentThread();
    new Task(
            () -> {
              target.setName("theirs");
              assertNotEquals("theirs", osName(Probe.osThreadId()));
            })
        .finish();
    assertEquals("mine", osName(self));
  }

  @Test
  public void anAttachedThreadKeepsItsOsNameAndCanWait() {
    AtomicReference<String> seen = new AtomicReference<>();
    Probe.runOnAttachedThread(
        () -> {
          Threads.dropPermit();
          try {
            for (Wait wait : Wait.values()) {
              assertTakesAtLeast(MILLI, () -> wait.pause(MILLI));
            }
            Thread.currentThread().setName("java's");
            seen.set(osName(Probe.osThreadId()));
          } catch (Exception | AssertionError e) {
            seen.set(e.toString());
          }
        });
    assertEquals("embedder's", seen.get());
  }

  @Test
  public void scopedValuesAreFoundAcrossWaits() throws Exception {
    since(21);
    Class<?> type = Late.type("java.lang.ScopedValue");
    Object key = Late.call(type, "newInstance");
    List<Object> seen = new ArrayList<>();
    Runnable body =
        () -> {
          seen.add(Late.call(key, "get"));
          LockSupport.parkNanos(MILLI);
          seen.add(Late.call(key, "get"));
        };
    for (ThreadFactory factory : Arrays.<ThreadFactory>asList(Thread::new, Threads.virtual())) {
      new Task(factory, () -> Late.call(Late.call(type, "where", key, "bound"), "run", body))
          .finish();
    }
    assertEquals(Collections.nCopies(4, "bound"), seen);
    assertEquals(false, Late.call(key, "isBound"));
  }

  private static String osName(int osThreadId) throws IOException {
    byte[] line = Files.readAllBytes(Paths.get("/proc/self/task/" + osThreadId + "/comm"));
    return new String(line, 0, line.length - 1, UTF_8);
  }
}
