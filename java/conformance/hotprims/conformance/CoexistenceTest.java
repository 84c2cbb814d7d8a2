package hotprims.conformance;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeFalse;
import static org.junit.Assume.assumeTrue;

import hotprims.common.Build;
import hotprims.common.Child;
import hotprims.common.Jdk;
import hotprims.common.Launch;
import hotprims.common.Outcome;
import hotprims.common.Way;
import hotprims.conformance.programs.Smoke;
import hotprims.conformance.programs.ThreadClass;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.Test;

/** hotprims beside the VM's other modes, other agents, and other ways to run Java. */
public class CoexistenceTest extends Case {
  static final String[] EXACT = Suite.STOCK ? new String[0] : new String[] {"exact"};
  private static final String FILTERED = Suite.NATIVE.resolve("filtered").toString();

  @Test
  public void everyCollector() throws Exception {
    int ran = 0;
    for (String name : "Serial Parallel ConcMarkSweep G1 Z Shenandoah Epsilon".split(" ")) {
      String[] flags = {"-XX:+UnlockExperimentalVMOptions", "-XX:+Use" + name + "GC", "-Xmx128m"};
      Outcome outcome = smoke(Suite.launch().arguments(flags));
      boolean isBuiltIn =
          outcome.status == 0
              || Suite.launchStock().arguments(flags).arguments("-version").run().status == 0;
      if (isBuiltIn) {
        assertContains(Smoke.OK, outcome.outOrThrow());
        ran++;
      }
    }
    assertTrue(ran > 0);
  }

  @Test
  public void interpretedOnlyAndCompiledOnly() throws Exception {
    assertQuiet("-Xint");
    assertQuiet("-Xcomp", "-XX:TieredStopAtLevel=1");
  }

  @Test
  public void checkedJniAndVerifiedBootClasses() throws Exception {
    // No arguments: JDK 8's own launcher draws a warning when it passes any.
    // Without -Xrs, 8 and 11 draw one in a background job, which ignores SIGINT.
    Launch launch = Suite.launch().arguments("-Xcheck:jni", "-Xverify:all", "-Xrs");
    assertEquals(new Outcome(0, Smoke.OK, ""), launch.main(Smoke.class).run());
  }

  @Test
  public void patchedBootClasses() throws Exception {
    assertQuiet(
        (Suite.JDK.release == 8 ? "-Xbootclasspath/p:" : "--patch-module=java.base=")
            + folder.getRoot());
  }

  @Test
  public void aSecurityManager() throws Exception {
    until(23);
    assertEquals(Smoke.OK, smoke(Suite.launch().arguments("-Djava.security.manager")).outOrThrow());
  }

  @Test
  public void aJavaAgentThatRetransformsThread() throws Exception {
    assertQuiet("-javaagent:" + Build.JAR);
  }

  @Test
  public void aToolThatRetransformsClassesLater() throws Exception {
    assertEquals(Smoke.OK, smoke(Suite.launch(), "retransform").outOrThrow());
  }

  @Test
  public void anAgentThatEditsThreadAsItFirstLoads() throws Exception {
    String agent = "-agentpath:" + Suite.NATIVE.resolve("libfirst_load_agent.so");
    Launch launch = Suite.launch().arguments(agent).main(ThreadClass.class);
    assertEquals("Edited-0, redefined 0 times", launch.run().outOrThrow());
    assertEquals(Smoke.OK, smoke(Suite.launch().arguments(agent)).outOrThrow());
  }

  @Test
  public void anAgentThatNeedsMuchStaticTls() throws Exception {
    String agent = "-agentpath:" + Suite.NATIVE.resolve("libstatic_tls_agent.so");
    Outcome stock = Suite.launchStock().arguments(agent, "-version").run();
    assumeTrue("this glibc has no room for it", stock.status == 0);
    assertQuiet(agent);
  }

  @Test
  public void aSeccompFilterThatRefusesPrctl() throws Exception {
    Launch launch = Suite.launch().under(FILTERED, "refuse-prctl");
    assertEquals(new Outcome(0, Smoke.OK, ""), smoke(launch));
  }

  /** The manual's way round a filter that kills for it. */
  @Test
  public void offMakesNoCallOfPrctl() throws Exception {
    Launch launch = Suite.launch().options("off").under(FILTERED, "kill-prctl");
    assertEquals(new Outcome(0, Smoke.OK, ""), launch.main(Smoke.class).run());
  }

  @Test
  public void anInjectorRunsOnceInAProcessNamedJava() throws Exception {
    Launch launch = Suite.launch().preloading(Suite.NATIVE.resolve("libinjector.so"));
    String said = "injector in java\nPicked up JAVA_TOOL_OPTIONS:  -Dinjected\n";
    assertEquals(new Outcome(0, Smoke.OK, said), smoke(launch));
  }

  @Test
  public void aNativeAgentThatRebindsPark() throws Exception {
    Launch launch = Suite.launch().arguments("-agentpath:" + Suite.PROBE);
    assertContains(
        Smoke.OK, launch.main(Smoke.class, "rebind").arguments(EXACT).run().outOrThrow());
  }

  @Test
  public void aProgramThatEmbedsTheVm() throws Exception {
    assumeFalse("it has a launcher of its own", Suite.WAY == Way.LAUNCHER);
    ProcessBuilder builder =
        Suite.launch().options("log").arguments("-Djava.class.path=" + Build.JAR).builder();
    builder.command().set(0, Suite.NATIVE.resolve("embedder").toString());
    builder.command().add(1, Smoke.class.getName().replace('.', '/'));
    Outcome outcome = Child.run(builder);
    assertEquals(Smoke.OK, outcome.outOrThrow());
    assertEquals(outcome.err, !Suite.STOCK, outcome.err.contains("bound java/lang/Thread.sleep"));
  }

  @Test
  public void aJlinkImage() throws Exception {
    since(11);
    Path image = folder.getRoot().toPath().resolve("image");
    Path jlink = Suite.JDK.tool("jlink");
    assumeTrue("this JDK has no jlink", Files.exists(jlink));
    Outcome linked =
        Child.run(
            new ProcessBuilder(
                jlink.toString(),
                "-J-XX:TieredStopAtLevel=1",
                "-J-XX:+UseSerialGC",
                "--add-modules",
                "java.base",
                "--output",
                image.toString()));
    assumeTrue("this JDK cannot be linked: " + linked, linked.status == 0);
    Launch launch = new Launch(Jdk.at(image), Suite.WAY);
    assertEquals(new Outcome(0, Smoke.OK, ""), smoke(launch));
  }

  static Outcome smoke(Launch launch, String... flags) throws Exception {
    return launch.main(Smoke.class, EXACT).arguments(flags).run();
  }

  private static void assertQuiet(String... flags) throws Exception {
    assertEquals(new Outcome(0, Smoke.OK, ""), smoke(Suite.launch().arguments(flags)));
  }
}
