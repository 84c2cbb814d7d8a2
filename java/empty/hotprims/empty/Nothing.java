package hotprims.empty;

import java.lang.instrument.Instrumentation;

/** The program whose run is all start-up, and an agent that does nothing. */
public final class Nothing {
  private Nothing() {}

  public static void premain(String options, Instrumentation unused) {}

  public static void main(String[] args) {}
}
