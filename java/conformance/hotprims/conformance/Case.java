package hotprims.conformance;

import static org.junit.Assert.assertTrue;
import static org.junit.Assert.fail;
import static org.junit.Assume.assumeFalse;
import static org.junit.Assume.assumeTrue;

import hotprims.common.Build;
import hotprims.common.Child;
import hotprims.common.Outcome;
import hotprims.common.Threads;
import java.nio.file.Files;
import java.util.concurrent.Callable;
import org.junit.Before;
import org.junit.Rule;
import org.junit.rules.TemporaryFolder;
import org.junit.rules.Timeout;

/** The base of all cases. Each runs on a thread of its own, with no interrupt and no permit. */
public abstract class Case {
  static final long MICRO = 1_000;
  static final long MILLI = 1_000_000;

  /** A wait this long must be ended by something else: the case would time out first. */
  static final long HOUR = 3_600_000 * MILLI;

  private static final long PATIENCE = 20_000 * MILLI;

  @Rule public final Timeout timeout = Timeout.seconds(90);
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Before
  public void startWithNoPermit() {
    Threads.dropPermit();
  }

  static void since(int release) {
    assumeTrue("needs JDK " + release, Suite.JDK.release >= release);
  }

  static void until(int release) {
    assumeTrue("only up to JDK " + release, Suite.JDK.release <= release);
  }

  /** For the cases that docs/compatibility.md lists as right only with hotprims. */
  static void stockIsWrongUntil(int release) {
    assumeFalse("the stock JDK gets this wrong", Suite.STOCK && Suite.JDK.release <= release);
  }

  static void needsHotprims() {
    assumeFalse("a feature of hotprims", Suite.STOCK);
  }

  static void needsTheTool() {
    assumeTrue("needs the hotprims command", Files.exists(Build.TOOL));
  }

  static void assumeWorks(String... command) throws Exception {
    Outcome outcome = Child.run(new ProcessBuilder(command));
    assumeTrue(String.join(" ", command) + ": " + outcome.err, outcome.status == 0);
  }

  static long nanosTaken(Threads.Body body) throws Exception {
    long start = System.nanoTime();
    body.run();
    return System.nanoTime() - start;
  }

  static void assertTakesAtLeast(long nanos, Threads.Body body) throws Exception {
    long taken = nanosTaken(body);
    if (taken < nanos) {
      fail("a wait of " + nanos + " ns ended after " + taken);
    }
  }

  static void assertContains(String part, String text) {
    assertTrue("expected '" + part + "' in:\n" + text, text.contains(part));
  }

  static void await(String what, Callable<Boolean> condition) throws Exception {
    long start = System.nanoTime();
    while (!condition.call()) {
      assertTrue("never happened: " + what, System.nanoTime() - start < PATIENCE);
      Thread.sleep(1);
    }
  }
}
