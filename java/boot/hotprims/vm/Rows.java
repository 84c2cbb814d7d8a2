package hotprims.vm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Implements the getters of {@link HotprimsMXBean} and its parts from the library's rows, in which
 * {@code getSpinMillis} is {@code spin_millis}.
 */
final class Rows implements InvocationHandler {
  private static final String PROCESS = "";

  /** Null for the bean itself, which asks the library each time. */
  private final Map<String, String> row;

  private Rows(Map<String, String> row) {
    this.row = row;
  }

  static HotprimsMXBean bean() {
    return view(HotprimsMXBean.class, null);
  }

  private static <T> T view(Class<T> type, Map<String, String> row) {
    return type.cast(Proxy.newProxyInstance(null, new Class<?>[] {type}, new Rows(row)));
  }

  @Override
  public Object invoke(Object proxy, Method getter, Object[] arguments) throws Exception {
    if (getter.getDeclaringClass() == Object.class) {
      return getter.getName().equals("equals") ? proxy == arguments[0] : getter.invoke(this);
    }
    String name =
        getter.getName().replaceAll("^(get|is)", "").replaceAll("\\B(?=[A-Z])", "_");
    name = name.toLowerCase(Locale.ROOT);
    Class<?> type = getter.getReturnType();
    if (type == Map.class) {
      ParameterizedType map = (ParameterizedType) getter.getGenericReturnType();
      return byKey(ask(name), (Class<?>) map.getActualTypeArguments()[1]);
    }
    if (type == List.class) {
      List<String> texts = new ArrayList<>();
      for (Map<String, String> each : ask(name)) {
        texts.add(each.get("text"));
      }
      return texts;
    }
    if (type.isInterface()) {
      return view(type, ask(name).get(0));
    }
    return parse((row != null ? row : ask(PROCESS).get(0)).get(name), type);
  }

  private static Object parse(String value, Class<?> type) {
    if (type == long.class) {
      return Long.valueOf(value);
    }
    if (type == double.class) {
      return Double.valueOf(value.equals("null") ? "NaN" : value);
    }
    return type == boolean.class ? Boolean.valueOf(value) : value;
  }

  private static Map<String, Object> byKey(List<Map<String, String>> rows, Class<?> type) {
    Map<String, Object> views = new LinkedHashMap<>();
    for (Map<String, String> row : rows) {
      List<String> parts = new ArrayList<>();
      for (String field : new String[] {"reason", "kind", "thread"}) {
        if (row.containsKey(field)) {
          parts.add(row.get(field));
        }
      }
      String name = String.join(" in ", parts);
      String key = name;
      for (int twin = 2; views.containsKey(key); twin++) {
        key = name + " #" + twin; // Threads may share a name.
      }
      views.put(key, view(type, row));
    }
    return views;
  }

  private static List<Map<String, String>> ask(String table) {
    String reply = new String(new Bridge().apply("rows".getBytes(UTF_8)), UTF_8);
    List<Map<String, String>> rows = new ArrayList<>();
    for (String line : reply.substring(1).split("\n")) {
      if (line.startsWith(table + "\t")) {
        Map<String, String> row = new HashMap<>();
        for (String field : line.substring(table.length() + 1).split("\t")) {
          String[] halves = field.split("=", 2);
          row.put(halves[0], halves[1]);
        }
        rows.add(row);
      }
    }
    return rows;
  }
}
