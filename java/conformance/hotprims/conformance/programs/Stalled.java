package hotprims.conformance.programs;

import hotprims.common.Wait;
import java.io.IOException;

/** Stops and continues its own process while threads are in every kind of wait. */
public final class Stalled {
  private Stalled() {}

  public static void main(String[] args) throws Exception {
    Daemons.startWaiting();
    Process stopper = stallRepeatedly();
    while (stopper.isAlive()) {
      for (Wait wait : Wait.values()) {
        Smoke.notEarly(wait, 1_000_000);
      }
    }
    Smoke.main(args);
  }

  static Process stallRepeatedly() throws IOException {
    String script =
        "for i in 1 2 3 4 5; do kill -STOP $PPID; sleep .03; kill -CONT $PPID; sleep .02; done";
    return new ProcessBuilder("sh", "-c", script).start();
  }
}
