package hotprims.conformance.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import hotprims.common.Threads;
import hotprims.common.Wait;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.locks.LockSupport;

/** Steps its wall clock by writing to libfaketime's offset file, which is its argument. */
public final class ClockStep {
  private static final long TWO_HOURS = 7_200_000;

  private ClockStep() {}

  public static void main(String[] args) throws Exception {
    long realNow = System.currentTimeMillis();
    for (Wait wait : new Wait[] {Wait.SLEEP, Wait.PARK, Wait.OBJECT_WAIT}) {
      for (String offset : new String[] {"-2h", "+2h"}) {
        Thread stepper = Threads.daemon(() -> stepSoon(Paths.get(args[0]), offset));
        Smoke.notEarly(wait, 30_000_000);
        stepper.join();
      }
    }
    if (System.currentTimeMillis() < realNow + TWO_HOURS) {
      throw new AssertionError("the clock did not step");
    }
    LockSupport.parkUntil(realNow + TWO_HOURS / 2); // It was an hour away, and has now passed.
    long soon = System.currentTimeMillis() + 20;
    while (System.currentTimeMillis() < soon) {
      LockSupport.parkUntil(soon);
    }
    System.out.print(Smoke.OK);
  }

  private static void stepSoon(Path file, String offset) throws Exception {
    Thread.sleep(5);
    Path next = Files.write(file.resolveSibling("next"), (offset + "\n").getBytes(UTF_8));
    Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
  }
}
