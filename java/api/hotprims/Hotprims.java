package hotprims;

import java.util.Objects;

/**
 * Makes the timed waits of this JVM end on time, and its hand-offs between threads faster.
 *
 * <pre>{@code
 * public static void main(String[] args) {
 *   Hotprims.install();
 *   ...
 * }
 * }</pre>
 *
 * <p>It serves HotSpot on Linux with glibc, on x86-64 and aarch64. Anywhere else these methods
 * change nothing and throw nothing, and {@link #status} says why.
 *
 * <p>A JVM has one hotprims, however many class loaders have this class, and whether or not it came
 * in by another way first. Any thread may call these methods.
 */
public final class Hotprims {
  private Hotprims() {}

  /**
   * Installs hotprims, with the options in the environment variable {@code HOTPRIMS_OPTIONS}. If it
   * is installed already, nothing changes. Call it early: on JDK 8 to 17, {@code Thread.sleep(long,
   * int)} goes on rounding to milliseconds if it has run before.
   *
   * @return whether it {@linkplain #isActive is active}
   * @throws IllegalArgumentException if that variable holds a bad option
   */
  public static boolean install() {
    return install("");
  }

  /**
   * As {@link #install()}, and then applies these options.
   *
   * @param options a list such as {@code "threads=pacer-*,budget=50%"}. See {@code
   *     hotprims-options(7)}.
   * @return whether it {@linkplain #isActive is active}
   * @throws IllegalArgumentException if an option is unknown, has a bad value or cannot be carried
   *     out. The message names it.
   */
  public static boolean install(String options) {
    Objects.requireNonNull(options, "options");
    Library.load();
    return configure(options);
  }

  /**
   * Changes options while threads wait. Those that it does not name stay as they are. {@code "off"}
   * leaves every later wait to the JDK, and {@code "on"} undoes that. If hotprims has not been
   * installed, by this class or in another way, it does nothing.
   *
   * @param options as for {@link #install(String)}
   * @return whether it {@linkplain #isActive is active}
   * @throws IllegalArgumentException as {@link #install(String)} does
   */
  public static boolean configure(String options) {
    String reply = Library.ask("set " + Objects.requireNonNull(options, "options"));
    if (reply.charAt(0) == Library.REFUSED) {
      throw new IllegalArgumentException(reply.substring(1));
    }
    return reply.charAt(0) == Library.ON;
  }

  /**
   * Tells whether hotprims is serving this JVM.
   *
   * @return true if it is installed and not switched off
   */
  public static boolean isActive() {
    return Library.ask("state").charAt(0) == Library.ON;
  }

  /**
   * Describes what hotprims has done so far, as {@code hotprims status} does, or why it does nothing.
   * The text is for people. A program can read the MXBean that the option {@code jmx} registers.
   *
   * @return one or more lines, with no line break at the end
   */
  public static String status() {
    String reply = Library.ask("text");
    return (reply.charAt(0) == Library.UNBOUND ? "hotprims is not bound: " : "") + reply.substring(1);
  }
}
