package hotprims.common;

import java.io.IOException;
import java.nio.file.Paths;
import java.util.Arrays;

/** The hotprims command. */
public final class Tool {
  private Tool() {}

  public static ProcessBuilder command(String... arguments) {
    ProcessBuilder builder = new ProcessBuilder(Build.TOOL.toString());
    builder.command().addAll(Arrays.asList(arguments));
    return builder;
  }

  public static Outcome run(String... arguments) throws IOException, InterruptedException {
    return Child.run(command(arguments));
  }

  /** Runs a subcommand on the calling JVM, and gives its output. */
  public static String onThisJvm(String subcommand, String argument)
      throws IOException, InterruptedException {
    return run(subcommand, ownPid(), argument).outOrThrow();
  }

  public static String ownPid() throws IOException {
    return Paths.get("/proc/self").toRealPath().getFileName().toString();
  }
}
