package hotprims.common;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An installed JDK. */
public final class Jdk {
  private static final Pattern VERSION = Pattern.compile("version \"(?:1\\.)?(\\d+)");

  public final Path home;
  public final int release;

  private Jdk(Path home, int release) {
    this.home = home;
    this.release = release;
  }

  /** The one that runs this code. */
  public static Jdk current() {
    Path home = Paths.get(System.getProperty("java.home"));
    String version = System.getProperty("java.specification.version");
    return new Jdk(
        home.endsWith("jre") ? home.getParent() : home,
        Integer.parseInt(version.replaceFirst("^1\\.", "")));
  }

  public static Jdk at(Path folder) throws IOException, InterruptedException {
    Path java = folder.resolve("bin/java");
    if (!Files.isExecutable(java)) {
      throw new IOException("'" + folder + "' is not a JDK: it has no bin/java");
    }
    Path home = java.toRealPath().getParent().getParent();
    Outcome banner = new Launch(new Jdk(home, 0), Way.STOCK).arguments("-version").run();
    Matcher version = VERSION.matcher(banner.err);
    if (!version.find()) {
      throw new IOException(java + " does not give its version: " + banner);
    }
    return new Jdk(home, Integer.parseInt(version.group(1)));
  }

  /** The JDKs at these folders, or the current one if there are none. */
  public static List<Jdk> all(List<String> folders) throws IOException, InterruptedException {
    List<Jdk> jdks = new ArrayList<>();
    for (String folder : folders) {
      jdks.add(at(Paths.get(folder)));
    }
    if (jdks.isEmpty()) {
      jdks.add(current());
    }
    return jdks;
  }

  public Path tool(String name) {
    return home.resolve("bin").resolve(name);
  }
}
