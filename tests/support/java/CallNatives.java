import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The oracle: loads a library, calls each native method of some classes with zeros, and
 * prints what each call throws. Usage: CallNatives LIBRARY CLASS...
 */
public final class CallNatives {
  private CallNatives() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    try {
      System.load(args[0]);
    } catch (LinkageError e) {
      System.out.println("load: " + e);
      return;
    }
    List<String> lines = new ArrayList<>();
    for (int i = 1; i < args.length; i++) {
      for (Method method : Class.forName(args[i]).getDeclaredMethods()) {
        if (Modifier.isNative(method.getModifiers())) {
          lines.add(method.getName() + ": " + call(method));
        }
      }
    }
    Collections.sort(lines);
    lines.forEach(System.out::println);
  }

  private static String call(Method method) throws ReflectiveOperationException {
    Class<?>[] types = method.getParameterTypes();
    Object[] zeros = new Object[types.length];
    for (int i = 0; i < types.length; i++) {
      zeros[i] = Array.get(Array.newInstance(types[i], 1), 0);
    }
    Object receiver = null;
    if (!Modifier.isStatic(method.getModifiers())) {
      Field field = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
      field.setAccessible(true);
      receiver =
          field
              .getType()
              .getMethod("allocateInstance", Class.class)
              .invoke(field.get(null), method.getDeclaringClass());
    }
    try {
      method.setAccessible(true);
      method.invoke(receiver, zeros);
      return "returned";
    } catch (InvocationTargetException e) {
      return e.getCause().getClass().getSimpleName();
    }
  }
}
