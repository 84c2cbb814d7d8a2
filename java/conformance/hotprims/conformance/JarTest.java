package hotprims.conformance;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import hotprims.common.Build;
import hotprims.common.Launch;
import hotprims.common.Outcome;
import hotprims.common.Way;
import hotprims.conformance.programs.Echo;
import hotprims.conformance.programs.Smoke;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.Test;

/** hotprims.jar, from code and as a Java agent. */
public class JarTest extends Case {
  @Test
  public void installServesEveryWaitAndConfigureSwitchesIt() throws Exception {
    try (Puppet jvm = new Puppet(Suite.launchStock().arguments("-Xcheck:jni"))) {
      assertEquals("false", jvm.ask("configure on"));
      assertEquals("hotprims is not bound: it has not been installed", jvm.ask("status"));
      assertEquals("0", jvm.ask("libraries"));
      assertEquals("true", jvm.ask("install"));
      assertEquals(Puppet.ALL_OURS, jvm.ask(Puppet.EVERY_WAIT));
      assertEquals("exact", jvm.ask("fraction"));
      assertEquals("0", jvm.ask("redefinitions"));

      assertEquals("false", jvm.ask("configure off,spin=7us"));
      assertEquals("false", jvm.ask("install"));
      assertEquals(Puppet.NONE_OURS, jvm.ask(Puppet.EVERY_WAIT));
      assertEquals(Suite.JDK.release < 21 ? "rounded" : "exact", jvm.ask("fraction"));
      assertEquals("true", jvm.ask("configure on"));
      assertContains("hotprims is on, with spin=7us,", jvm.ask("status"));
      assertEquals("", jvm.finish());
    }
  }

  @Test
  public void aBadOptionIsAnExceptionAndChangesNothing() throws Exception {
    try (Puppet jvm = new Puppet(Suite.launchStock())) {
      assertContains("IllegalArgumentException: unknown option 'spn'", jvm.ask("install spn=1us"));
      assertEquals("false", jvm.ask("isActive"));
      assertEquals("true", jvm.ask("install"));
      assertContains("cannot open the log", jvm.ask("configure off,log=/nowhere/log"));
      assertEquals("true", jvm.ask("isActive"));
    }
  }

  @Test
  public void theEnvironmentCanKeepItOff() throws Exception {
    try (Puppet jvm = new Puppet(Suite.launchStock().options("off"))) {
      assertEquals("false", jvm.ask("install"));
      assertEquals("hotprims is not bound: the option off is set", jvm.ask("status"));
      assertEquals("true", jvm.ask("configure on"));
    }
  }

  @Test
  public void asAnAgentItIsQuietAndStopsForABadOption() throws Exception {
    assertEquals(new Outcome(0, Smoke.OK, ""), Suite.launch().main(Smoke.class, "exact").run());
    Outcome outcome = Suite.launch().options("spn").main(Echo.class).run();
    assertEquals(outcome.toString(), 1, outcome.status);
    assertEquals("", outcome.out);
    assertContains("hotprims: unknown option 'spn'", outcome.err);
  }

  @Test
  public void onAnotherSystemTheProgramRunsAndTheStatusSaysWhy() throws Exception {
    String[][] cases = {
      {"os.name=Mac OS X", "it needs Linux, and this is Mac OS X"},
      {"os.arch=riscv64", "this jar has no library for riscv64"},
    };
    for (String[] each : cases) {
      try (Puppet jvm = new Puppet(Suite.launchStock())) {
        jvm.ask("pretend " + each[0]);
        assertEquals("false", jvm.ask("install"));
        assertEquals("hotprims is not bound: " + each[1], jvm.ask("status"));
        assertEquals("", jvm.finish());
      }
    }
    Launch strange = Suite.launchStock().arguments("-agentpath:" + Suite.PROBE + "=strange");
    try (Puppet jvm = new Puppet(strange)) {
      assertEquals("false", jvm.ask("install"));
      assertContains("hotprims is not bound: this VM does not describe", jvm.ask("status"));
    }
  }

  @Test
  public void aJdkThatDeniesNativeAccessRunsAsStock() throws Exception {
    since(24);
    Launch launch = Suite.launchStock().arguments("--illegal-native-access=deny");
    launch.arguments("-javaagent:" + Build.AGENT_JAR);
    Outcome outcome = launch.main(Smoke.class).run();
    assertEquals(Smoke.OK, outcome.outOrThrow());
    assertContains("natives in place: java.lang.IllegalCallerException", outcome.err);
  }

  @Test
  public void classLoadersAndOtherWaysInShareOneHotprims() throws Exception {
    for (Way way : new Way[] {Way.STOCK, Way.PRELOAD, Way.AGENT, Way.LAUNCHER}) {
      try (Puppet jvm = new Puppet(new Launch(Suite.JDK, way).options("log"))) {
        assertEquals(Boolean.toString(way != Way.STOCK), jvm.ask("isActive"));
        assertEquals("true", jvm.ask("install-in-new-loader"));
        assertEquals("true", jvm.ask("install-in-new-loader"));
        assertEquals("false", jvm.ask("install off"));
        assertEquals("the VM's", jvm.ask("whose park"));
        assertEquals(way == Way.STOCK ? "1" : "2", jvm.ask("libraries"));
        String log = jvm.finish();
        assertEquals(log, 2, log.split("Thread.interrupt0").length);
      }
    }
  }

  @Test
  public void aVirtualThreadCanInstallItAndNoJvmtiIsAskedFor() throws Exception {
    since(21);
    try (Puppet jvm = new Puppet(Suite.launchStock().arguments("-agentpath:" + Suite.PROBE))) {
      assertEquals("true", jvm.ask("virtually install"));
      assertEquals("precise", jvm.ask("whose sleep"));
      assertEquals("0", jvm.ask("jvmti"));
    }
  }

  @Test
  public void itUnpacksOnlyWhereNobodyElseCouldSwapTheFileAndLeavesNothing() throws Exception {
    File temporary = folder.newFolder("my files");
    for (String mode : new String[] {"rwx------", "rwxrwxrwx"}) {
      Files.setPosixFilePermissions(temporary.toPath(), PosixFilePermissions.fromString(mode));
      try (Puppet jvm = new Puppet(Suite.launch().arguments("-Djava.io.tmpdir=" + temporary))) {
        assertEquals("true", jvm.ask("isActive"));
        assertEquals(mode.endsWith("-"), mapsOf(jvm).contains(temporary + "/hotprims-"));
        assertArrayEquals(new String[0], temporary.list());
      }
    }
  }

  @Test
  public void itWorksWhereTheTemporaryFolderIsNoexec() throws Exception {
    String mount = "mount -t tmpfs -o noexec,mode=700 tmpfs \"$0\" && exec \"$@\"";
    String temporary = folder.newFolder().toString();
    assumeWorks("unshare", "--mount", "sh", "-c", mount, temporary, "true");
    Launch launch = Suite.launch().under("unshare", "--mount", "sh", "-c", mount, temporary);
    try (Puppet jvm = new Puppet(launch.arguments("-Djava.io.tmpdir=" + temporary))) {
      assertEquals("true", jvm.ask("isActive"));
      assertFalse(mapsOf(jvm).contains(temporary));
      assertArrayEquals(new String[0], new File("/proc/" + jvm.pid + "/root" + temporary).list());
      assertEquals("", jvm.finish());
    }
  }

  /** As Spring Boot's loader does for a nested jar, this one gives no file for it. */
  @Test
  public void itWorksFromAJarThatIsNoFile() throws Exception {
    try (Puppet jvm = new Puppet(Suite.launchStock())) {
      assertEquals("true", jvm.ask("install-in-new-loader jar:" + Build.AGENT_JAR.toUri() + "!/"));
    }
  }

  @Test
  public void itIsAModuleOfThatName() throws Exception {
    since(9);
    Launch launch = Suite.launchStock().arguments("-p", Build.AGENT_JAR.toString());
    String module = launch.arguments("--describe-module", "hotprims").run().outOrThrow();
    assertTrue(module, module.matches("(?s)hotprims .*contains hotprims\n.*"));
  }

  private static String mapsOf(Puppet jvm) throws Exception {
    return String.join("\n", Files.readAllLines(new File("/proc/" + jvm.pid + "/maps").toPath()));
  }
}
