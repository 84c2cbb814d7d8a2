package hotprims.conformance;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import hotprims.common.Child;
import hotprims.common.Launch;
import hotprims.common.Outcome;
import hotprims.conformance.programs.Steered;
import java.io.IOException;

/** A JVM that runs {@link Steered}. */
final class Puppet implements AutoCloseable {
  static final String EVERY_WAIT = "whose sleep park object-wait select accept";
  static final String ALL_OURS = "precise, precise, precise, precise, precise";
  static final String NONE_OURS = ALL_OURS.replace("precise", "the VM's");

  final String pid;
  private final Child child;
  private String heard = "";

  Puppet(Launch launch) throws Exception {
    this(launch.withTheJar().main(Steered.class).start());
  }

  Puppet(Child child) throws Exception {
    this.child = child;
    // The VM may have had something to say as it started.
    child.tell("pid");
    Case.await("it starts", () -> child.out().matches("(?s)(.*\n)?\\d+\n") || !child.isAlive());
    assertTrue(child.isAlive() ? "" : child.finish(1).toString(), child.isAlive());
    heard = child.out();
    pid = heard.substring(heard.lastIndexOf('\n', heard.length() - 2) + 1).trim();
  }

  /** Fails if anything else has come on its standard output. */
  String ask(String command) throws Exception {
    assertEquals(heard, child.out());
    child.tell(command);
    Case.await(command, () -> child.out().indexOf('\n', heard.length()) >= 0 || !child.isAlive());
    assertTrue(child.isAlive() ? "" : child.finish(1).toString(), child.isAlive());
    String answer = child.out().substring(heard.length(), child.out().indexOf('\n', heard.length()));
    heard += answer + "\n";
    return answer;
  }

  /** Gives its standard error. */
  String finish() throws Exception {
    Outcome outcome = child.finish(60);
    assertEquals(heard, outcome.outOrThrow());
    return outcome.err;
  }

  @Override
  public void close() throws IOException {
    child.close();
  }
}
