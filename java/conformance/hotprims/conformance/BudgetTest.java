package hotprims.conformance;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeNoException;
import static org.junit.Assume.assumeTrue;

import hotprims.common.Child;
import hotprims.common.CpuQuota;
import hotprims.common.Launch;
import hotprims.conformance.programs.Paced;
import hotprims.conformance.programs.Smoke;
import java.io.IOException;
import org.junit.Before;
import org.junit.Test;

/** Who gets precision by default, in a real VM. The policy's own tests have the finer points. */
public class BudgetTest extends Case {
  @Before
  public void onlyWithHotprims() {
    needsHotprims();
  }

  @Test
  public void aPacerIsServedBesideIdleLoopsThatAreNot() throws Exception {
    Report report = Report.of("", Paced.class, "idle-loops");
    assertTrue(report.text, report.service("park").precise > Paced.TICKS / 2);
    assertTrue(report.text, report.refusedBecause("idle loop") > report.service("sleep").precise);
  }

  @Test
  public void theLoadIsReadByAThreadOfOursWithDescriptorsOfItsOwn() throws Exception {
    String[] kernel = System.getProperty("os.version").split("\\D");
    int version = Integer.parseInt(kernel[0]) * 1000 + Integer.parseInt(kernel[1]);
    assumeTrue("needs Linux 5.9", version >= 5009);
    String glibc = Child.run(new ProcessBuilder("getconf", "GNU_LIBC_VERSION")).out.trim();
    assumeTrue("needs glibc 2.34", Integer.parseInt(glibc.split("\\.")[1]) >= 34);
    Report report = Report.of("", Paced.class, "nothing");
    assertEquals("0 reads, none open", report.out);
    assertFalse(report.text, report.text.contains("could not be read"));
  }

  @Test
  public void aThrottledProcessSpendsNothingOnPrecision() throws Exception {
    CpuQuota made = null;
    try {
      made = new CpuQuota(0.3);
    } catch (IOException e) {
      assumeNoException("cannot make a cgroup here", e);
    }
    try (CpuQuota quota = made) {
      Launch launch = quota.confine(Suite.launch().arguments("-Xint", "-XX:+UseSerialGC"));
      Report report = new Report(launch, "", Paced.class, "load");
      assertTrue(report.text, report.refusedBecause("quota") > Paced.TICKS / 4);
    }
  }

  /** The stock JDK rounds this sleep down, so to round it up would make it twice as long. */
  @Test
  public void aRefusedSleepIsNotRoundedUpWhereStockRoundsDown() throws Exception {
    until(11);
    Launch launch = Suite.launch().options("threads=nobody");
    assertEquals(Smoke.OK, launch.main(Smoke.class, "unrounded").run().outOrThrow());
  }
}
