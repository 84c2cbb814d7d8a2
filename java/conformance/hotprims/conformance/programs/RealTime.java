package hotprims.conformance.programs;

import hotprims.common.Wait;
import hotprims.conformance.Probe;

/** Prints how often a real-time thread blocks in each short park, or nothing if it cannot be one. */
public final class RealTime {
  private static final int PARKS = 300;

  private RealTime() {}

  public static void main(String[] args) throws Exception {
    if (!Probe.becomeRealTime()) {
      return;
    }
    long before = Long.parseLong(Yielders.status("voluntary_ctxt_switches"));
    for (int i = 0; i < PARKS; i++) {
      Wait.PARK.pause(15_000);
    }
    long after = Long.parseLong(Yielders.status("voluntary_ctxt_switches"));
    System.out.print((after - before) / (double) PARKS);
  }
}
