package hotprims.conformance;

import static org.junit.Assert.assertEquals;

import hotprims.common.Build;
import hotprims.common.Outcome;
import hotprims.conformance.programs.Echo;
import java.nio.file.Path;
import org.junit.Test;

/**
 * By every way in, standard output, standard error and exit status are those of the stock `java`.
 * CommandLineTest has all that only the launcher could get wrong.
 */
public class ProgramTest extends Case {
  private static final String JAR = Build.JAR.toString();
  private static final String ECHO = Echo.class.getName();

  @Test
  public void version() throws Exception {
    assertContains("version \"", asOnStock(0, "-version").err);
    assertContains("version \"", asOnStock(0, "-showversion", "-cp", JAR, ECHO).err);
  }

  @Test
  public void argumentsAndProperties() throws Exception {
    Outcome outcome =
        asOnStock(0, "-Dx=a b", "-ea", "-cp", JAR, ECHO, "", "two words", "-version", "*");
    assertContains("main [, two words, -version, *]", outcome.out);
    assertContains("x=a b", outcome.out);
  }

  @Test
  public void waysOfEnding() throws Exception {
    asOnStock(42, "-cp", JAR, ECHO, "exit");
    assertContains("Exception in thread \"main\"", asOnStock(1, "-cp", JAR, ECHO, "throw").err);
    assertContains("main has ended", asOnStock(0, "-cp", JAR, ECHO, "outlive").out);
  }

  @Test
  public void stackTracesOfWaits() throws Exception {
    assertContains("sleep interrupted at", asOnStock(0, "-cp", JAR, ECHO, "traces").err);
  }

  @Test
  public void theMainThreadsStackSize() throws Exception {
    asOnStock(0, "-Xint", "-Xss64m", "-cp", JAR, ECHO, "recurse", "200000");
    assertContains(
        "StackOverflow", asOnStock(1, "-Xint", "-cp", JAR, ECHO, "recurse", "50000").err);
  }

  @Test
  public void nativeMemoryTracking() throws Exception {
    assertEquals("", asOnStock(0, "-XX:NativeMemoryTracking=summary", "-cp", JAR, ECHO).err);
  }

  @Test
  public void mistakes() throws Exception {
    assertContains("Could not find or load main class", asOnStock(1, "Missing").err);
    assertContains("Unrecognized", asOnStock(1, "-Xnonsense", "-cp", JAR, ECHO).err);
  }

  private Outcome asOnStock(int status, String... arguments) throws Exception {
    Path here = folder.getRoot().toPath();
    Outcome outcome = Suite.launch().in(here).arguments(arguments).run();
    assertEquals(outcome.toString(), status, outcome.status);
    if (!Suite.STOCK) {
      assertEquals(Suite.launchStock().in(here).arguments(arguments).run(), outcome);
    }
    return outcome;
  }
}
