package hotprims.conformance.programs;

import hotprims.common.Threads;
import hotprims.common.Wait;
import java.io.IOException;

/** Sleeps, and says what a debugger does to it, until its standard input closes. */
public final class Debuggee {
  public static final IllegalStateException STOP = new IllegalStateException();
  public static final long[] LENGTHS = {800_000, 1_000_000, 2_000_000, 3_600_000_000_000L};

  private Debuggee() {}

  public static void main(String[] args) throws IOException {
    for (long nanos : LENGTHS) {
      Threads.daemon(() -> sleep(nanos)).setName("sleeps " + nanos);
    }
    System.out.println("ready");
    System.in.read();
  }

  private static void sleep(long nanos) {
    try {
      while (true) {
        try {
          Wait.SLEEP_NANOS.pause(nanos);
        } catch (InterruptedException e) {
          System.out.println(nanos + " was interrupted");
        }
      }
    } catch (IllegalStateException e) {
      System.out.println(nanos + " was stopped");
    }
  }
}
