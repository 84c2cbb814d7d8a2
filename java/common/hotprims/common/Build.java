package hotprims.common;

import java.net.URISyntaxException;
import java.nio.file.Path;
import java.nio.file.Paths;

/** The product's files, found from the running jar in build/java or an installed lib/hotprims. */
public final class Build {
  public static final Path JAR = ownJar();
  private static final boolean INSTALLED = JAR.getParent().endsWith("lib/hotprims");
  private static final Path TREE = JAR.resolveSibling(INSTALLED ? "../.." : "..").normalize();
  public static final Path LIBRARY = TREE.resolve("lib/libhotprims.so");
  public static final Path AGENT_JAR = TREE.resolve("lib/hotprims.jar");
  public static final Path LAUNCHER = TREE.resolve("bin/hotprims-java");
  public static final Path TOOL = TREE.resolve("bin/hotprims");

  /** Where results go: the build folder, or the working folder if we are installed. */
  public static final Path OUTPUT = INSTALLED ? Paths.get("").toAbsolutePath() : TREE;

  private Build() {}

  private static Path ownJar() {
    try {
      return Paths.get(Build.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}
