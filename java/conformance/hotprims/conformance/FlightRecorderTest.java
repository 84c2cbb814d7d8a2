package hotprims.conformance;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeNoException;
import static org.junit.Assume.assumeTrue;

import hotprims.common.Late;
import hotprims.common.Launch;
import hotprims.conformance.programs.Recorded;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.Before;
import org.junit.Test;

/** JFR's events carry the times that the program asked for, however the recording starts. */
public class FlightRecorderTest extends Case {
  static final String SHORT = "sleep 1000000\nsleep 3000000\npark 250000\nwait 2000000\n";
  static final String LONG = "sleep 21000000\npark 21000000\nwait 25000000\n";

  private String file;

  @Before
  public void onlyWithAFlightRecorder() {
    file = fileIn(folder.getRoot());
  }

  static String fileIn(File folder) {
    try {
      Late.type("jdk.jfr.Recording");
    } catch (IllegalStateException e) {
      assumeNoException("this JDK has no Flight Recorder", e);
    }
    return new File(folder, "waits.jfr").toString();
  }

  @Test
  public void startedByTheApiWithNoThreshold() throws Exception {
    Suite.launch().main(Recorded.class, "api", file).run().outOrThrow();
    assertEquals(SHORT + LONG, events(file, MICRO));
  }

  @Test
  public void startedByAFlag() throws Exception {
    Launch launch = Suite.launch().arguments("-XX:StartFlightRecording=filename=" + file);
    launch.main(Recorded.class, "flag").run().outOrThrow();
    assertEquals(LONG, events(file, 20 * MILLI));
  }

  @Test
  public void startedByJcmd() throws Exception {
    assumeTrue("this JDK has no jcmd", Files.exists(Suite.JDK.tool("jcmd")));
    Suite.launch().main(Recorded.class, "jcmd", file).run().outOrThrow();
    assertEquals(LONG, events(file, 20 * MILLI));
  }

  /** JFR's threshold is on the time that a wait takes, and not on the time that it asks for. */
  @Test
  public void shortSleepsThatAStallHoldsUpAreRecordedWithTheirOwnTime() throws Exception {
    Launch launch = Suite.launch().options("budget=unlimited");
    launch.arguments("-XX:StartFlightRecording=filename=" + file);
    launch.main(Recorded.class, "stall").run().outOrThrow();
    Set<String> seen = new TreeSet<>(Arrays.asList(events(file, 0).split("\n")));
    assertEquals("[sleep 1000000, sleep 5000000]", seen.toString());
  }

  /** Short waits are left out on request: a busy machine can stretch one past JFR's threshold. */
  static String events(String file, long shortest) {
    Map<Object, String> byStart = new TreeMap<>();
    Class<?> reader = Late.type("jdk.jfr.consumer.RecordingFile");
    for (Object event : (List<?>) Late.call(reader, "readAllEvents", Paths.get(file))) {
      String type = (String) Late.call(Late.call(event, "getEventType"), "getName");
      String kind = Recorded.EVENTS.get(type);
      Object thread = kind == null ? null : Late.call(event, "getThread");
      if (thread == null || !Recorded.THREAD.equals(Late.call(thread, "getJavaName"))) {
        continue;
      }
      String field = kind.equals("sleep") ? "time" : "timeout";
      long asked = ((Duration) Late.call(event, "getDuration", field)).toNanos();
      long lasted = ((Duration) Late.call(event, "getDuration")).toNanos();
      if (asked >= shortest) {
        // JFR's clock may be the CPU's counter, at a rate that the VM has only estimated.
        assertTrue(event.toString(), lasted >= asked * 0.99);
        byStart.put(Late.call(event, "getStartTime"), kind + " " + asked + "\n");
      }
    }
    return String.join("", byStart.values());
  }
}
