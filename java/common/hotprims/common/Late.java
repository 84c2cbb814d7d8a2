package hotprims.common;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** Calls APIs that are not part of Java SE 8. What they throw comes through as it is. */
public final class Late {
  private Late() {}

  public static Class<?> type(String name) {
    try {
      return Class.forName(name);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Calls a public method of the target, or a static one if the target is a class. */
  public static Object call(Object target, String name, Object... arguments) {
    Deque<Class<?>> types = new ArrayDeque<>();
    types.add(target instanceof Class ? (Class<?>) target : target.getClass());
    while (!types.isEmpty()) {
      Class<?> type = types.remove();
      for (Method method : type.getDeclaredMethods()) {
        if (!method.getName().equals(name) || !Modifier.isPublic(method.getModifiers())) {
          continue;
        }
        try {
          return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
          throw Late.<RuntimeException>rethrow(e.getCause());
        } catch (IllegalAccessException | IllegalArgumentException otherOverloadOrHiddenClass) {
          continue;
        }
      }
      types.addAll(Arrays.asList(type.getInterfaces()));
      if (type.getSuperclass() != null) {
        types.add(type.getSuperclass());
      }
    }
    throw new IllegalStateException(target + " has no method " + name);
  }

  @SuppressWarnings("unchecked")
  private static <T extends Throwable> T rethrow(Throwable thrown) throws T {
    throw (T) thrown;
  }
}
