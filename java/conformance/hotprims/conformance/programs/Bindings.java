package hotprims.conformance.programs;

import hotprims.common.Late;
import hotprims.conformance.Probe;
import hotprims.conformance.Suite;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Says where our rows lead or, given an argument, if JVMTI is in use. Needs the probe agent. */
public final class Bindings {
  private static final int NEWEST_KNOWN = 27;

  private Bindings() {}

  public static void main(String[] args) throws Exception {
    if (args.length > 0) {
      System.out.print("asked for JVMTI: " + (Probe.jvmtiRequests() > 0));
      return;
    }
    List<Method> rows = new ArrayList<>(Arrays.asList(Thread.class.getDeclaredMethods()));
    // These two are not in Thread.c's table.
    rows.removeIf(m -> m.getName().matches("registerNatives|clearInterruptEvent"));
    if (Suite.JDK.release > NEWEST_KNOWN) {
      // A later release may have rows that we have never heard of, and leave alone.
      rows.removeIf(m -> !m.getName().matches("start0|interrupt0|sleep.*"));
    }
    rows.addAll(Arrays.asList(Object.class.getDeclaredMethods()));
    rows.removeIf(m -> m.getDeclaringClass() == Object.class && !m.getName().startsWith("wait"));
    rows.add(unsafe().getDeclaredMethod("park", boolean.class, long.class));
    rows.removeIf(m -> !Modifier.isNative(m.getModifiers()));

    int rowCount = rows.size();
    rows.removeIf(m -> Probe.libraryBoundTo(m).endsWith("libhotprims.so"));
    if (rows.isEmpty()) {
      System.out.println("hotprims");
    } else {
      // Once an agent has put itself in start0's row, it stays there and passes calls on.
      boolean none =
          rows.stream().filter(m -> !m.getName().equals("start0")).count() == rowCount - 1;
      System.out.println(none ? "stock" : "not bound: " + rows);
    }
  }

  static Class<?> unsafe() {
    return Late.type(Suite.JDK.release == 8 ? "sun.misc.Unsafe" : "jdk.internal.misc.Unsafe");
  }
}
