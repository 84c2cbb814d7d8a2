package hotprims.conformance;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import hotprims.common.Launch;
import hotprims.common.Outcome;
import hotprims.conformance.programs.Daemons;
import org.junit.Test;

/** A short run of what scripts/stress does at length. */
public class StressTest extends Case {
  @Test
  public void randomMixesOfWaitsAndWakeUps() throws Exception {
    assertTrue(Stress.mix(1500, 20270102) > 0);
  }

  @Test
  public void racedInterruptsAndUnparks() throws Exception {
    Stress.races(1500, 7);
  }

  @Test
  public void switchingOffAndOnAmongWaits() throws Exception {
    needsHotprims();
    needsTheTool();
    Stress.amongWaits(11, () -> Stress.switchOffAndOn(30));
  }

  @Test
  public void aCrowdOfSleepers() throws Exception {
    Stress.sleepers(300);
  }

  @Test
  public void shutdownWithDaemonsInsideEveryWait() throws Exception {
    for (String ending : new String[] {"return", "exit", "halt"}) {
      Launch launch = Suite.launch().options("budget=unlimited");
      assertEquals(new Outcome(0, "", ""), launch.main(Daemons.class, ending).run());
    }
  }
}
