package hotprims.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import hotprims.common.Child;
import hotprims.common.Launch;
import hotprims.common.Outcome;
import hotprims.common.Tool;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.Before;
import org.junit.Test;

/** hotprims status and set, and the MXBean, on a JVM that had no option beforehand. */
public class StatusTest extends Case {
  @Before
  public void onlyWithHotprims() {
    needsHotprims();
    needsTheTool();
  }

  @Test
  public void statusAndSetNeedNoAttachMechanism() throws Exception {
    try (Puppet jvm = new Puppet(Suite.launch().arguments("-XX:+DisableAttachMechanism"))) {
      jvm.ask("sleep-as \u00e9 \ud83d\ude00 \u001b\"");
      String text = Tool.run("status", jvm.pid).outOrThrow();
      assertContains("  sleep in \"\u00e9 \ud83d\ude00 \\x1b\\x22\"\n", text);
      String json = Tool.run("status", jvm.pid, "--json").outOrThrow();
      assertContains("{\"thread\":\"\u00e9 \ud83d\ude00 \\u001b\\u0022\",\"kind\":\"sleep\"", json);
      assertContains(jvm.pid + "  on  ", Tool.run("status").outOrThrow());

      Tool.run("set", jvm.pid, "threads=park").outOrThrow();
      assertEquals("precise, the VM's", jvm.ask("whose park sleep"));
      assertContains("not named: the option threads", Tool.run("status", jvm.pid).out);
      assertEquals(2, Tool.run("set", jvm.pid, "off,spin=soon").status);
      assertEquals(0, Tool.run("status", jvm.pid).status);
      Tool.run("set", jvm.pid, "off", "defaults").outOrThrow();
      assertEquals("the VM's", jvm.ask("whose park"));
      Outcome off = Tool.run("status", jvm.pid);
      assertEquals(1, off.status);
      assertContains("hotprims is off, with spin=50us,budget=auto,handoff=auto,", off.out);
      assertEquals("", jvm.finish());
    }
  }

  @Test
  public void aJvmThatStartedOffCanBeSwitchedOnAndGivenAReport() throws Exception {
    Path report = folder.getRoot().toPath().resolve("report");
    try (Puppet jvm = new Puppet(Suite.launch().options("off"))) {
      assertContains(jvm.pid + "  loaded  ", Tool.run("status").outOrThrow());
      String why = "hotprims is not bound: the option off is set\n";
      assertEquals(new Outcome(1, why, ""), Tool.run("status", jvm.pid));
      Tool.run("set", jvm.pid, "on").outOrThrow();
      assertEquals("precise", jvm.ask("whose sleep"));
      Tool.run("set", jvm.pid, "report=" + report + ".first").outOrThrow();
      int descriptors = Integer.parseInt(jvm.ask("descriptors"));
      Tool.run("set", jvm.pid, "report=" + report).outOrThrow();
      await("one file is open", () -> Integer.parseInt(jvm.ask("descriptors")) <= descriptors);
      jvm.finish();
    }
    assertContains("sleep in \"main\"", new String(Files.readAllBytes(report), UTF_8));
  }

  @Test
  public void watchShowsEachSecondByItselfUntilTheJvmEnds() throws Exception {
    try (Puppet jvm = new Puppet(Suite.launch())) {
      jvm.ask("sleep-as before");
      try (Child watch = new Child(Tool.command("status", jvm.pid, "--watch", "--json"))) {
        await("a first line", () -> watch.out().contains("\n"));
        jvm.ask("sleep-as during");
        await("the sleep shows", () -> watch.out().contains("during"));
        jvm.finish();
        String lines = watch.finish(30).outOrThrow();
        assertFalse(lines, lines.contains("before"));
      }
    }
  }

  @Test
  public void theBeanComesOnRequestAndHasWhatJsonHas() throws Exception {
    try (Puppet jvm = new Puppet(Suite.launch())) {
      assertEquals("none", jvm.ask("bean"));
      Tool.run("set", jvm.pid, "jmx").outOrThrow();
      assertContains("Active=true", jvm.ask("bean"));
    }
    Launch launch = Suite.launch().options("jmx,threads=other");
    try (Puppet jvm = new Puppet(launch)) {
      await("it is registered", () -> !jvm.ask("bean").equals("none"));
      jvm.ask("sleep-as twin");
      jvm.ask("sleep-as twin");
      String bean = jvm.ask("bean");
      assertContains("ThreadWaits/sleep in twin #2/calls=1,", bean);
      assertContains("Waits/select/p50Micros=NaN", bean);
      assertContains("Refusals/not named/advice=the option threads does not match", bean);
      assertContains("Notes=The pattern ", bean);

      Set<String> missing = namesIn(Tool.run("status", jvm.pid, "--json").outOrThrow());
      missing.removeIf(name -> bean.toLowerCase(Locale.ROOT).contains(name.replace("_", "")));
      // These are keys in the bean, or tables that are empty here.
      missing.removeIf(name -> name.matches("kind|reason|text|thread_hand_offs|hand_off_refusals"));
      assertTrue(missing + " in " + bean, missing.isEmpty());
    }
  }

  private static Set<String> namesIn(String json) {
    Set<String> names = new TreeSet<>();
    for (Matcher name = Pattern.compile("\"(\\w+)\":").matcher(json); name.find(); ) {
      names.add(name.group(1));
    }
    return names;
  }
}
