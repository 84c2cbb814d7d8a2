package hotprims.conformance;

import static org.junit.Assert.assertEquals;

import hotprims.common.Launch;
import hotprims.common.Outcome;
import hotprims.conformance.programs.Echo;
import hotprims.conformance.programs.WhoseWait;
import hotprims.conformance.programs.Smoke;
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
  public void onlyMatchingThreadsArePrecise() throws Exception {
    Launch launch = Suite.launch().options("threads=pacer-*|Game Loop");
    String out = launch.main(WhoseWait.class, "pacer-7", "Game Loop", "worker").run().outOrThrow();
    assertEquals("precise\nprecise\nthe VM's\n", out);
  }
}
