package hotprims.conformance;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import hotprims.common.Build;
import hotprims.common.Launch;
import hotprims.common.Outcome;
import hotprims.conformance.programs.Bindings;
import hotprims.conformance.programs.Smoke;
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
  public void anUnknownReleaseKeepsItsNativesAndSaysSoInOneLine() throws Exception {
    needsHotprims();
    since(11);
    Outcome outcome = withProbe("=20").main(Bindings.class).run();
    assertEquals("stock\n", outcome.outOrThrow());
    assertTrue(outcome.err, outcome.err.matches("hotprims: leaving the stock natives .*20.*\n"));
  }

  @Test
  public void aLaterReleaseWithTheSameRowsJustWorks() throws Exception {
    needsHotprims();
    since(25);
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
  public void asksForJvmtiOnlyBeforeVirtualThreads() throws Exception {
    Launch launch = withProbe("").main(Bindings.class, "jvmti");
    boolean rewritesSleep = !Suite.STOCK && Suite.JDK.release < 21;
    assertEquals("asked for JVMTI: " + rewritesSleep, launch.run().outOrThrow());
  }

  private static Launch withProbe(String options) {
    Launch launch = Suite.launch().arguments("-agentpath:" + Suite.PROBE + options);
    return Suite.JDK.release >= 24
        ? launch.arguments("--enable-native-access=ALL-UNNAMED")
        : launch;
  }
}
