package hotprims.conformance;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeTrue;

import hotprims.common.Launch;
import hotprims.conformance.programs.EachWait;
import hotprims.conformance.programs.WhoseWait;
import org.junit.Test;

/** That each kind of wait is ours, and how. The other cases would pass if none were. */
public class ServedTest extends Case {
  @Test
  public void eachWayToWaitBlocksOnOurTimerAndThenSpins() throws Exception {
    needsHotprims();
    Report report = Report.of("budget=unlimited", EachWait.class);
    for (String row : EachWait.WAYS.keySet()) {
      assertServed(report, row);
    }
  }

  @Test
  public void soDoTheSleepsOfVirtualThreads() throws Exception {
    needsHotprims();
    since(21);
    for (String how : new String[] {"pinned", "virtual"}) {
      assertServed(Report.of("budget=unlimited", EachWait.class, how), "park");
    }
  }

  /** By the kernel's account of the thread's timer slack, and not by our own report. */
  @Test
  public void byDefaultEachKindOfWaitIsOurs() throws Exception {
    assumeTrue("qemu keeps only 32 bits of a slack", System.getenv("HOTPRIMS_EMULATOR") == null);
    String[] waits = {"sleep:a", "park:b", "object-wait:c", "select:d", "accept:e"};
    Launch launch = Suite.launch().main(WhoseWait.class, waits);
    String whose = Suite.STOCK ? "the VM's\n" : "precise\n";
    assertEquals(whose + whose + whose + whose + whose, launch.run().outOrThrow());
  }

  private static void assertServed(Report report, String row) {
    Report.Service service = report.service(row);
    String what = row + " in:\n" + report.text;
    // A thread that is held up for all of a wait has no need to block, or even to call us.
    assertTrue(what, service.precise > EachWait.TIMES / 2 && service.other == 0);
    assertTrue(what, service.blocks > 0 && service.spins > 0);
  }
}
