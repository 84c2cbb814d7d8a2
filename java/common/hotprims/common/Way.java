package hotprims.common;

import java.util.Locale;

/** How a JVM gets hotprims, if at all. */
public enum Way {
  STOCK,
  PRELOAD,
  AGENT,
  LAUNCHER,
  JAR;

  public static Way named(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
