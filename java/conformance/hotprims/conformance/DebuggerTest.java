package hotprims.conformance;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import hotprims.common.Child;
import hotprims.conformance.programs.Debuggee;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.Test;

/** A debugger's interrupt and stop never pass through Thread.interrupt0. */
public class DebuggerTest extends Case {
  private static final String AGENT =
      "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=127.0.0.1:0";

  @Test
  public void interruptStopSuspendAndResumeReachShortAndLongSleeps() throws Exception {
    try (Child debuggee = Suite.launch().arguments(AGENT).main(Debuggee.class).start()) {
      await("it is ready", () -> debuggee.out().contains("ready"));
      Matcher port = Pattern.compile("address: (\\d+)").matcher(debuggee.out());
      assertTrue(port.find());
      try (Jdwp debugger = new Jdwp(Integer.parseInt(port.group(1)))) {
        for (long nanos : Debuggee.LENGTHS) {
          long thread = debugger.threadNamed("sleeps " + nanos);
          debugger.suspend(thread);
          debugger.resume(thread);
          await("it sleeps", () -> debugger.isSleeping(thread));
          debugger.interrupt(thread);
          await("an interrupt", () -> debuggee.out().contains(nanos + " was interrupted"));
          await("it sleeps again", () -> debugger.isSleeping(thread));
          debugger.stop(thread, debugger.firstFieldOf(Debuggee.class));
          await("a stop", () -> debuggee.out().contains(nanos + " was stopped"));
        }
      }
      assertEquals(0, debuggee.finish(60).status);
    }
  }
}
