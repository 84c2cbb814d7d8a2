package hotprims.conformance.programs;

import hotprims.common.Threads;
import hotprims.common.Wait;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** Waits in each way that Java has, on a thread of that name, until the time is up. */
public final class EachWait {
  public static final int TIMES = 30;

  /** The keys are the rows of the report. */
  public static final Map<String, Threads.Body> WAYS = new LinkedHashMap<>();

  static {
    WAYS.put("sleep in \"one millisecond\"", () -> Thread.sleep(1));
    WAYS.put("sleep in \"milliseconds\"", () -> Thread.sleep(3));
    WAYS.put("sleep in \"fraction\"", () -> Thread.sleep(0, 700_000));
    WAYS.put("sleep in \"both\"", () -> Thread.sleep(1, 400_000));
    WAYS.put("park in \"parkNanos\"", () -> LockSupport.parkNanos(900_000));
    WAYS.put("park in \"parkUntil\"", () -> LockSupport.parkUntil(System.currentTimeMillis() + 3));
    WAYS.put("park in \"poll\"", () -> Wait.POLL.pause(900_000));
    WAYS.put("Object.wait in \"wait\"", () -> Wait.OBJECT_WAIT.pause(1_000_000));
    WAYS.put("Object.wait in \"join\"", () -> Thread.currentThread().join(2));
  }

  private EachWait() {}

  /** With "virtual" or "pinned", it sleeps on such a thread instead. */
  public static void main(String[] args) throws Exception {
    if (args.length > 0) {
      Threads.Body sleeps = () -> repeat(() -> Thread.sleep(2));
      boolean pins = args[0].equals("pinned");
      Threads.start(Threads.virtual(), pins ? () -> Threads.pinnedOnce(sleeps) : sleeps).join();
      return;
    }
    for (Map.Entry<String, Threads.Body> way : WAYS.entrySet()) {
      String name = way.getKey().split("\"")[1];
      Threads.start(task -> new Thread(task, name), () -> repeat(way.getValue())).join();
    }
  }

  private static void repeat(Threads.Body wait) throws Exception {
    Threads.dropPermit();
    for (int i = 0; i < TIMES; i++) {
      wait.run();
    }
  }
}
