package hotprims.conformance;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeTrue;

import hotprims.common.Build;
import hotprims.common.Child;
import hotprims.common.Launch;
import hotprims.common.Outcome;
import hotprims.common.Tool;
import hotprims.common.Way;
import hotprims.conformance.programs.Recorded;
import hotprims.conformance.programs.Steered;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Collections;
import org.junit.Before;
import org.junit.Test;

/** hotprims attach, and jcmd. A puppet fails its case if anything comes on its standard output. */
public class AttachTest extends Case {
  @Before
  public void onlyWithTheTool() {
    needsTheTool();
  }

  @Test
  public void itBindsAmongThreadsThatWaitAndLibrariesThatAreLoaded() throws Exception {
    try (Puppet jvm = new Puppet(Suite.launchStock().arguments("-agentpath:" + Suite.PROBE))) {
      jvm.ask("begin-waits 200");
      assertEquals(Puppet.NONE_OURS, jvm.ask(Puppet.EVERY_WAIT));
      assertContains("hotprims is on in process " + jvm.pid, attach(jvm, "budget=unlimited"));
      assertEquals(Puppet.ALL_OURS, jvm.ask(Puppet.EVERY_WAIT));
      assertEquals("200", jvm.ask("end-waits"));
      assertEquals("0", jvm.ask("jvmti"));
      assertEquals("", jvm.finish().replaceAll("WARNING: .*agent.*\n|WARNING: If a serv.*\n", ""));
    }
  }

  @Test
  public void aBadOptionIsTheCallersError() throws Exception {
    try (Puppet jvm = new Puppet(Suite.launchStock())) {
      assertRefused("unknown option 'spn'", "attach", jvm.pid, "spn=1us");
      assertRefused("has no hotprims. Use hotprims attach", "set", jvm.pid, "off");
      assertEquals("0", jvm.ask("libraries"));
      assertRefused("cannot open the log '/nowhere/log'", "attach", jvm.pid, "log=/nowhere/log");
      attach(jvm, "");
      assertEquals("precise", jvm.ask("whose park"));
      assertEquals("1", jvm.ask("libraries"));
    }
  }

  @Test
  public void jcmdBindsItToo() throws Exception {
    assumeTrue("this JDK has no jcmd", Files.exists(Suite.JDK.tool("jcmd")));
    try (Puppet jvm = new Puppet(Suite.launchStock())) {
      String bad = load(jvm, Build.LIBRARY, "spn");
      assumeTrue("this jcmd cannot load agents", !bad.contains("Unknown diagnostic command"));
      assertContains("return code: 2", bad);
      assertContains("return code: 0", load(jvm, Build.LIBRARY, "\"threads=park\""));
      assertEquals("precise, the VM's", jvm.ask("whose park sleep"));
      assertContains("hotprims: unknown option 'spn'", jvm.finish());
    }
  }

  @Test
  public void anotherAgentsEntryPointsStillCallEachOtherBesideThePreload() throws Exception {
    since(9);
    assumeTrue("this JDK has no jcmd", Files.exists(Suite.JDK.tool("jcmd")));
    Path agent = Suite.NATIVE.resolve("libself_calling_agent.so");
    Launch launch = new Launch(Suite.JDK, Way.PRELOAD).arguments("-agentpath:" + agent + "=call");
    try (Child child = launch.main(Steered.class).start()) {
      load(new Puppet(child), agent, "call");
      String out = child.finish(60).outOrThrow();
      assertTrue(out, out.matches("its own Agent_OnAttach\n\\d+\nits own Agent_OnLoad\n"));
    }
  }

  @Test
  public void aSleepThatHasRunKeepsItsRoundingUnlessItIsRedefined() throws Exception {
    until(17);
    try (Puppet jvm = new Puppet(Suite.launchStock())) {
      assertEquals("rounded", jvm.ask("fraction"));
      assertContains("still rounds: it had run before", attach(jvm, "budget=unlimited"));
      assertEquals("rounded", jvm.ask("fraction"));
      assertEquals("0", jvm.ask("redefinitions"));
      assertEquals(
          "hotprims is on in process " + jvm.pid + "\n",
          Tool.run("set", jvm.pid, "redefine").outOrThrow());
      assertEquals("exact", jvm.ask("fraction"));
      assertEquals(Puppet.ALL_OURS, jvm.ask(Puppet.EVERY_WAIT));
    }
  }

  @Test
  public void contentionMonitoringThatWasOnAlreadyStaysRight() throws Exception {
    try (Puppet jvm = new Puppet(Suite.launchStock())) {
      jvm.ask("monitor");
      attach(jvm, "budget=unlimited");
      String millis = jvm.ask("waited");
      assertTrue(millis, Long.parseLong(millis) >= 39);
    }
  }

  @Test
  public void aRecordingThatWasUnderWayStaysRight() throws Exception {
    String file = FlightRecorderTest.fileIn(folder.getRoot());
    Path settings = folder.getRoot().toPath().resolve("every-wait.jfc");
    StringBuilder xml = new StringBuilder("<configuration version='2.0'>");
    for (String event : Recorded.EVENTS.keySet()) {
      xml.append("<event name='" + event + "'><setting name='enabled'>true</setting>");
      xml.append("<setting name='threshold'>0 ms</setting></event>");
    }
    Files.write(settings, Collections.singleton(xml + "</configuration>"));
    String flag = "-XX:StartFlightRecording=settings=" + settings + ",filename=" + file;
    Launch launch = Suite.launchStock().arguments(flag);
    StringBuilder expected = new StringBuilder();
    try (Puppet jvm = new Puppet(launch)) {
      attach(jvm, "budget=unlimited");
      // A wait that left the VM ahead of its time shows only if it was not late as well.
      for (int i = 0; i < 10; i++) {
        jvm.ask("recorded");
        expected.append(FlightRecorderTest.SHORT + FlightRecorderTest.LONG);
      }
      jvm.finish();
    }
    assertEquals(expected.toString(), FlightRecorderTest.events(file, MICRO));
  }

  @Test
  public void itSignalsNoProcessThatCannotAnswer() throws Exception {
    try (Child shell = new Child(new ProcessBuilder("sh", "-c", "echo $$; read line"))) {
      await("it starts", () -> shell.out().endsWith("\n"));
      assertRefused("is not a JVM", "attach", shell.out().trim());
      assertTrue(shell.isAlive());
    }
    assertRefused("there is no process 4194304", "attach", "4194304");

    String disable = "-XX:+DisableAttachMechanism";
    Path file = Files.write(folder.newFile().toPath(), Collections.singleton(disable.substring(4)));
    String[][] flags = {
      {disable}, {"-XX:-UsePerfData", "-XX:Flags=" + file}, {"-Xrs", disable},
    };
    for (String[] each : flags) {
      try (Puppet jvm = new Puppet(Suite.launchStock().arguments(each))) {
        assertRefused("it runs with " + disable, "attach", jvm.pid);
        assertEquals("", jvm.finish());
      }
    }
  }

  @Test
  public void itLeavesAJvmAloneWhoseListenerHasLostItsSocket() throws Exception {
    try (Puppet jvm = new Puppet(Suite.launchStock().arguments("-XX:+StartAttachListener"))) {
      await("the socket goes", () -> Files.deleteIfExists(Paths.get("/tmp/.java_pid" + jvm.pid)));
      assertRefused("has lost its socket", "attach", jvm.pid);
      assertEquals("", jvm.finish());
    }
  }

  /** It sees neither our /tmp nor our library, and its own /tmp is noexec. */
  @Test
  public void itReachesAContainerAndLeavesNothingThere() throws Exception {
    assumeWorks("unshare", "--mount", "--pid", "--fork", "--mount-proc", "true");
    String script =
        "exec 3<\"$0\" && mount --bind /dev/null '" + Build.LIBRARY + "'"
            + " && mount -t tmpfs -o noexec tmpfs /tmp && mount -t tmpfs tmpfs /var/tmp"
            + " && cat <&3 >/var/tmp/app.jar && exec \"$@\"";
    assumeTrue("the JDK is under /tmp", !Suite.JDK.home.startsWith("/tmp"));
    Launch launch = Suite.launchStock().in(Paths.get("/"));
    launch.under("unshare", "--mount", "--pid", "--kill-child", "--mount-proc");
    launch.under("sh", "-c", script, Build.JAR.toString());
    String mark = "-Dmark=" + System.nanoTime();
    launch.arguments(mark, "-cp", "/var/tmp/app.jar", Steered.class.getName());
    try (Puppet jvm = new Puppet(launch.start())) {
      assertEquals("1", jvm.pid);
      String pid = pidInListOf(mark);
      Tool.run("attach", pid).outOrThrow();
      jvm.ask("sleep-as inside");
      assertContains("sleep in \"inside\"", Tool.run("status", pid).outOrThrow());
      for (String temporary : new String[] {"/tmp", "/var/tmp"}) {
        String left = Arrays.toString(new File("/proc/" + pid + "/root" + temporary).list());
        assertFalse(left, left.contains("hotprims") || left.contains("attach"));
      }
    }
  }

  /** Root acts as the JVM's user, and another user is refused. */
  @Test
  public void itHasTheRightsOfTheAttachMechanism() throws Exception {
    String[] asNobody = {"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"};
    assumeWorks(with(asNobody, Suite.JDK.tool("java").toString(), "-version"));
    assumeWorks(with(asNobody, "test", "-r", Build.JAR.toString()));
    try (Puppet theirs = new Puppet(Suite.launchStock().under(asNobody));
        Puppet ours = new Puppet(Suite.launch())) {
      attach(theirs, "");
      assertEquals("precise", theirs.ask("whose park"));
      String tool = Build.TOOL.toString();
      Outcome refused = Child.run(new ProcessBuilder(with(asNobody, tool, "set", ours.pid, "off")));
      assertContains("may not look into process", refused.err);
      Child.run(new ProcessBuilder(with(asNobody, tool, "set", theirs.pid, "off"))).outOrThrow();
      assertEquals("the VM's", theirs.ask("whose park"));
    }
  }

  private static String[] with(String[] command, String... more) {
    String[] all = Arrays.copyOf(command, command.length + more.length);
    System.arraycopy(more, 0, all, command.length, more.length);
    return all;
  }

  private static String pidInListOf(String mark) throws Exception {
    String list = Tool.run("status", "--json").outOrThrow();
    assertContains(mark, list);
    return list.substring(0, list.indexOf(mark)).replaceAll("(?s).*\"pid\":(\\d+).*", "$1");
  }

  private static String attach(Puppet jvm, String options) throws Exception {
    return Tool.run("attach", jvm.pid, options).outOrThrow();
  }

  private static String load(Puppet jvm, Path agent, String options) throws Exception {
    String jcmd = Suite.JDK.tool("jcmd").toString();
    String path = '"' + agent.toString() + '"';
    return Child.run(new ProcessBuilder(jcmd, jvm.pid, "JVMTI.agent_load", path, options))
        .toString();
  }

  private static void assertRefused(String cause, String... arguments) throws Exception {
    Outcome outcome = Tool.run(arguments);
    assertEquals(outcome.toString(), 2, outcome.status);
    assertContains(cause, outcome.err);
  }
}
