package hotprims.conformance;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import hotprims.common.Build;
import hotprims.common.Launch;
import hotprims.common.Outcome;
import hotprims.conformance.programs.Bindings;
import hotprims.conformance.programs.Smoke;
import hotprims.conformance.programs.ThreadClass;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.Test;

/** Our natives are bound when they should be, by the VM's own account, and only then. */
public class BindingTest extends Case {
  @Test
  public void thisVeryJvmWaitsThroughHotprims() {
    assertEquals(!Suite.STOCK, Probe.libraryBehindTimedwait().endsWith("libhotprims.so"));
  }

  @Test
  public void everyRowLeadsToHotprims() throws Exception {
    Outcome outcome = withProbe("").main(Bindings.class).run();
    assertEquals(new Outcome(0, Suite.STOCK ? "stock\n" : "hotprims\n", ""), outcome);
  }

  @Test
  public void offBindsNothing() throws Exception {
    Launch off = withProbe("").options("off");
    assertEquals(new Outcome(0, "stock\n", ""), off.main(Bindings.class).run());
  }

  @Test
  public void aVmThatWeCannotServeKeepsItsNativesAndSaysWhyInOneLine() throws Exception {
    needsHotprims();
    Outcome outcome = withProbe("=strange").options("report").main(Bindings.class).run();
    assertEquals("stock\n", outcome.outOrThrow());
    assertTrue(outcome.err, outcome.err.matches("hotprims: leaving the stock natives .*describe.*\n"));
  }

  /** Its sleep0 looks like that of 21, and takes milliseconds. */
  @Test
  public void jdk20IsRefused() throws Exception {
    needsHotprims();
    since(21);
    until(21);
    Outcome outcome = withProbe("=20").main(Bindings.class).run();
    assertEquals("stock\n", outcome.outOrThrow());
    assertContains("JDK 20 lacks the native java/lang/Thread.sleep", outcome.err);
  }

  @Test
  public void aLaterReleaseJustWorks() throws Exception {
    needsHotprims();
    since(21);
    Outcome outcome = withProbe("=99").main(Bindings.class).run();
    assertEquals(new Outcome(0, "hotprims\n", ""), outcome);
  }

  @Test
  public void twoWaysInAtOnceBindOnce() throws Exception {
    needsHotprims();
    Path copy = Files.copy(Build.LIBRARY, folder.getRoot().toPath().resolve("libcopy.so"));
    Launch[] launches = {
      Suite.launch().arguments("-agentpath:" + Build.LIBRARY + "=log"),
      Suite.launch().arguments("-agentpath:" + copy + "=log"),
      Suite.launch().options("log").preloading(copy),
    };
    for (Launch launch : launches) {
      Outcome outcome = launch.main(Smoke.class).run();
      assertEquals(Smoke.OK, outcome.outOrThrow());
      assertEquals(outcome.err, 2, outcome.err.split("Thread.interrupt0").length);
    }
  }

  /** JVMTI slows every switch of a virtual thread, from the first environment on. */
  @Test
  public void neverAsksForJvmti() throws Exception {
    Launch launch = withProbe("").main(Bindings.class, "jvmti");
    assertEquals("asked for JVMTI: false", launch.run().outOrThrow());
  }

  /** After any redefinition, JDK 8 and 11 walk all compiled code in each full collection. */
  @Test
  public void redefinesNothing() throws Exception {
    Launch launch = Suite.launch().main(ThreadClass.class);
    assertEquals("Thread-0, redefined 0 times", launch.run().outOrThrow());
  }

  private static Launch withProbe(String options) {
    Launch launch = Suite.launch().arguments("-agentpath:" + Suite.PROBE + options);
    return Suite.JDK.release >= 24
        ? launch.arguments("--enable-native-access=ALL-UNNAMED")
        : launch;
  }
}
