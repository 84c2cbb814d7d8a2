package hotprims.conformance;

import hotprims.common.Build;
import hotprims.common.Jdk;
import hotprims.common.Launch;
import hotprims.common.Way;
import java.nio.file.Path;

/** What this JVM is running the suite on. */
public final class Suite {
  public static final Jdk JDK = Jdk.current();
  public static final Way WAY = Way.named(System.getProperty("hotprims.way", "stock"));
  public static final boolean STOCK = WAY == Way.STOCK;
  public static final Path NATIVE = Build.JAR.resolveSibling("native");
  public static final Path PROBE = NATIVE.resolve("libprobe.so");

  private Suite() {}

  /** Another JVM like this one, with default options. */
  public static Launch launch() {
    return new Launch(JDK, WAY);
  }

  public static Launch launchStock() {
    return new Launch(JDK, Way.STOCK);
  }
}
