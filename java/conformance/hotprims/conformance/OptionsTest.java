package hotprims.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import hotprims.common.Launch;
import hotprims.common.Outcome;
import hotprims.conformance.programs.Echo;
import hotprims.conformance.programs.Reported;
import hotprims.conformance.programs.Smoke;
import hotprims.conformance.programs.WhoseWait;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.Before;
import org.junit.Test;

public class OptionsTest extends Case {
  @Before
  public void onlyWithHotprims() {
    needsHotprims();
  }

  @Test
  public void aBadOptionStopsTheJvmBeforeMain() throws Exception {
    String[][] cases = {
      {"spn=5us", "unknown option 'spn'"},
      {"spin=soon", "bad value in 'spin=soon'"},
      {"log=/nowhere/log", "cannot open the log '/nowhere/log'"},
      {"report=/nowhere/report", "cannot open the report '/nowhere/report'"},
    };
    for (String[] each : cases) {
      Outcome outcome = Suite.launch().options(each[0]).main(Echo.class).run();
      assertEquals(outcome.toString(), 1, outcome.status);
      assertEquals("", outcome.out);
      assertContains(each[1], outcome.err);
    }
  }

  @Test
  public void waitsAreNeverEarlyWithoutASpin() throws Exception {
    Outcome outcome = Suite.launch().options("spin=0").main(Smoke.class, "exact").run();
    assertEquals(new Outcome(0, Smoke.OK, ""), outcome);
  }

  @Test
  public void theReportCountsEachKindAndEachBusyThread() throws Exception {
    Path file = folder.getRoot().toPath().resolve("my report");
    Outcome quiet = Suite.launch().options("report=" + file).main(Reported.class, "halt").run();
    assertEquals(new Outcome(0, "", ""), quiet);
    String inFile = new String(Files.readAllBytes(file), UTF_8);
    String onStderr = Suite.launch().options("report").main(Reported.class, "return").run().err;

    String times = "( +\\d+\\.\\d){5}  ";
    for (String report : new String[] {inFile, onStderr}) {
      assertHasLine(" +130 +0 +\\d+" + times + "sleep", report);
      assertHasLine(" +30 +0 +\\d+" + times + "sleep in \"two\\\\x0alines\"", report);
      assertHasLine(" +7 +7 +\\d+( +-){4} +0.0  park in \"main\"", report);
      assertHasLine(" +5 +0 +\\d+" + times + "Object.wait in \"main\"", report);
      assertHasLine(" +50 +\\d+ +[1-9]\\d*" + times + "park in \"poller\"", report);
    }
  }

  private static void assertHasLine(String pattern, String text) {
    assertTrue(pattern + " in:\n" + text, text.matches("(?s).*\n" + pattern + "\n.*"));
  }

  @Test
  public void onlyMatchingThreadsArePrecise() throws Exception {
    Launch launch = Suite.launch().options("threads=pacer-*|Game Loop");
    launch.main(WhoseWait.class, "park:pacer-7", "sleep:Game Loop", "park:worker");
    assertEquals("precise\nprecise\nthe VM's\n", launch.run().outOrThrow());
  }

  @Test
  public void theReportSaysWhatWasNotServedAndWhy() throws Exception {
    Report report = Report.of("threads=poller|pcaer-*", Reported.class, "return");
    assertContains("142  not named", report.text);
    assertTrue(report.text, report.refusedBecause("polling") > 0);
    assertContains(" of them in \"poller\"", report.text);
    assertContains("The pattern \"pcaer-*\" in the option threads matched no thread", report.text);
    assertFalse(report.text, report.text.contains("The pattern \"poller\""));
  }
}
