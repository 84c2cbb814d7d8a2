package hotprims.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** A running process whose output is kept. Closing it kills it. */
public final class Child implements AutoCloseable {
  private static final int DEFAULT_SECONDS = 120;

  private final Path out = Files.createTempFile("hotprims", ".out");
  private final Path err = Files.createTempFile("hotprims", ".err");
  private final Process process;

  public Child(ProcessBuilder builder) throws IOException {
    process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
  }

  public static Outcome run(ProcessBuilder builder) throws IOException, InterruptedException {
    try (Child child = new Child(builder)) {
      return child.finish(DEFAULT_SECONDS);
    }
  }

  /** What it has printed so far. */
  public String out() throws IOException {
    return new String(Files.readAllBytes(out), UTF_8);
  }

  /** Writes a line to its standard input. */
  public void tell(String line) throws IOException {
    process.getOutputStream().write((line + "\n").getBytes(UTF_8));
    process.getOutputStream().flush();
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  /** Closes its standard input and waits. One that is still running after that time is killed. */
  public Outcome finish(long seconds) throws IOException, InterruptedException {
    process.getOutputStream().close();
    boolean ended = process.waitFor(seconds, TimeUnit.SECONDS);
    int status = (ended ? process : process.destroyForcibly()).waitFor();
    String note = ended ? "" : "(killed after " + seconds + " s)\n";
    return new Outcome(status, out(), new String(Files.readAllBytes(err), UTF_8) + note);
  }

  @Override
  public void close() throws IOException {
    process.destroyForcibly();
    Files.delete(out);
    Files.delete(err);
  }
}
