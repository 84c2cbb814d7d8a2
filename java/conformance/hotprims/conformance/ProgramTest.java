package hotprims.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;

import hotprims.common.Build;
import hotprims.common.Outcome;
import hotprims.conformance.programs.Echo;
import hotprims.conformance.programs.InstanceMain;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.Test;

/** Standard output, standard error and exit status are those of the stock `java`. */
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
  public void jarsAndWildcards() throws Exception {
    Path jar = folder.newFolder("my lib").toPath().resolve("app.jar");
    String manifest = "Manifest-Version: 1.0\nMain-Class: " + ECHO + "\n";
    Manifest parsed = new Manifest(new ByteArrayInputStream(manifest.getBytes(UTF_8)));
    parsed.getMainAttributes().putValue("Class-Path", Build.JAR.toUri().toString());
    new JarOutputStream(Files.newOutputStream(jar), parsed).close();
    assertContains("main [a]", asOnStock(0, "-jar", "my lib/app.jar", "a").out);
    assertContains("path=my lib/app.jar", asOnStock(0, "-classpath", "my lib/*", ECHO).out);
  }

  @Test
  public void mistakes() throws Exception {
    Files.write(folder.newFile("text.jar").toPath(), "not a zip".getBytes(UTF_8));
    assertContains("Could not find or load main class", asOnStock(1, "Missing").err);
    assertContains("Main method not found", asOnStock(1, "-cp", JAR, Suite.class.getName()).err);
    assertContains("Unable to access jarfile", asOnStock(1, "-jar", "missing.jar").err);
    assertContains("Invalid or corrupt jarfile", asOnStock(1, "-jar", "text.jar").err);
    assertContains("Unrecognized", asOnStock(1, "-Xnonsense", "-cp", JAR, ECHO).err);
  }

  @Test
  public void optionsOfJdk9() throws Exception {
    since(11);
    asOnStock(0, "--version");
    asOnStock(
        0, "--add-opens", "java.base/java.lang=ALL-UNNAMED", "-m", "jdk.jartool/sun.tools.jar.Main",
        "--version");
  }

  @Test
  public void anInstanceMain() throws Exception {
    since(21);
    assertEquals(
        "instance main\n",
        asOnStock(0, "--enable-preview", "-cp", JAR, InstanceMain.class.getName()).out);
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
