package hotprims.conformance.programs;

import hotprims.common.Child;
import hotprims.common.Late;
import hotprims.common.Threads;
import hotprims.common.Tool;
import hotprims.common.Wait;
import hotprims.conformance.Suite;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongFunction;

/** Waits in each way under the Flight Recorder. Arguments: how that starts, and its file. */
public final class Recorded {
  public static final String THREAD = "recorded";
  public static final Map<String, String> EVENTS = new HashMap<>();

  static {
    EVENTS.put("jdk.ThreadSleep", "sleep");
    EVENTS.put("jdk.ThreadPark", "park");
    EVENTS.put("jdk.JavaMonitorWait", "wait");
  }

  private Recorded() {}

  public static void main(String[] args) throws Exception {
    Wait.values();
    if (args[0].equals("stall")) {
      sleepThroughStalls();
      return;
    }
    Object recording = null;
    if (args[0].equals("api")) {
      recording = Late.type("jdk.jfr.Recording").getConstructor().newInstance();
      for (String event : EVENTS.keySet()) {
        Late.call(Late.call(recording, "enable", event), "withoutThreshold");
      }
      Late.call(recording, "start");
    } else if (args[0].equals("jcmd")) {
      String jcmd = Suite.JDK.tool("jcmd").toString();
      Child.run(new ProcessBuilder(jcmd, Tool.ownPid(), "JFR.start", "filename=" + args[1]))
          .outOrThrow();
    }

    Threads.start(task -> new Thread(task, THREAD), Recorded::waitInEachWay).join();

    if (recording != null) {
      Late.call(recording, "dump", Paths.get(args[1]));
    }
  }

  private static void sleepThroughStalls() throws Exception {
    Process stopper = Stalled.stallRepeatedly();
    LongFunction<Threads.Body> sleeps =
        millis ->
            () -> {
              while (stopper.isAlive()) {
                Thread.sleep(millis);
              }
            };
    Thread one = Threads.start(task -> new Thread(task, THREAD), sleeps.apply(1));
    Threads.start(task -> new Thread(task, THREAD), sleeps.apply(5)).join();
    one.join();
  }

  private static void waitInEachWay() throws InterruptedException {
    Wait.PARK.pause(1); // Uses up a permit that the thread may have inherited.
    Wait.SLEEP.pause(1_000_000);
    Wait.SLEEP.pause(3_000_000);
    Wait.PARK.pause(250_000);
    Wait.OBJECT_WAIT.pause(2_000_000);
    Wait.SLEEP.pause(21_000_000); // just over JFR's default threshold
    Wait.PARK.pause(21_000_000);
    Wait.OBJECT_WAIT.pause(25_000_000);
  }
}
