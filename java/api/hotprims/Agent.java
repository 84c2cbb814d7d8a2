package hotprims;

import java.lang.instrument.Instrumentation;

/** What {@code -javaagent:hotprims.jar[=OPTIONS]} runs. Programs use {@link Hotprims}. */
public final class Agent {
  private Agent() {}

  /**
   * Installs hotprims. A bad option stops the JVM, with status 1. On a system that hotprims cannot
   * serve, one line on standard error says so.
   *
   * @param options what follows the equals sign, or null
   * @param unused without it, the JDK would take longer to find this method
   */
  public static void premain(String options, Instrumentation unused) {
    String given = options == null ? "" : options;
    Library.load();
    String reply = Library.ask("set " + given);
    String text = reply.substring(1);
    if (reply.charAt(0) == Library.UNBOUND) {
      // With no library, there is nobody else to read the options.
      if (!isOff(given) && !isOff(System.getenv("HOTPRIMS_OPTIONS"))) {
        System.err.println("hotprims: leaving the stock natives in place: " + text);
      }
    } else if (!text.isEmpty()) {
      System.err.println("hotprims: " + text);
    }
    if (reply.charAt(0) == Library.REFUSED) {
      System.exit(1);
    }
  }

  private static boolean isOff(String options) {
    return ("," + options + ",").replace(" ", "").contains(",off,");
  }
}
