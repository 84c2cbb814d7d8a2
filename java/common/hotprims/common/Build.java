package hotprims.common;

import java.net.URISyntaxException;
import java.nio.file.Path;
import java.nio.file.Paths;

/** The built files, found from the running jar in build/java. */
public final class Build {
  public static final Path JAR = ownJar();
  public static final Path ROOT = JAR.getParent().getParent();
  public static final Path LIBRARY = ROOT.resolve("lib/libhotprims.so");
  public static final Path LAUNCHER = ROOT.resolve("bin/hotprims-java");

  private Build() {}

  private static Path ownJar() {
    try {
      return Paths.get(Build.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
