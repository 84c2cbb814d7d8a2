package hotprims;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.function.Function;

/** The connection to libhotprims.so. native/entry/protocol.hpp lists the requests and replies. */
final class Library {
  static final char ON = '0';
  static final char UNBOUND = '2';
  static final char REFUSED = '3';

  private static Function<byte[], byte[]> bridge;
  private static String whyNot;

  private Library() {}

  /** If that fails, every request gets the reason. */
  static synchronized void load() {
    if (bridge != null) {
      return;
    }
    try {
      bridge = connect();
    } catch (IOException e) {
      whyNot = e.getMessage();
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      whyNot = e.toString(); // from a security manager, or a JDK that denies native access
    }
  }

  static String ask(String request) {
    Function<byte[], byte[]> connected;
    synchronized (Library.class) {
      if (bridge == null && whyNot == null && isInProcess()) {
        load();
      }
      if (bridge == null) {
        return UNBOUND + (whyNot != null ? whyNot : "it has not been installed");
      }
      connected = bridge;
    }
    return new String(connected.apply(request.getBytes(UTF_8)), UTF_8);
  }

  @SuppressWarnings("unchecked") // Bridge is a Function of that type in every release.
  private static Function<byte[], byte[]> connect()
      throws IOException, ReflectiveOperationException {
    try {
      Constructor<?> make = Class.forName("hotprims.vm.Bridge", false, null).getDeclaredConstructor();
      make.setAccessible(true);
      return (Function<byte[], byte[]>) make.newInstance();
    } catch (ClassNotFoundException first) {
      Unpacker.load();
      return newBridge();
    }
  }

  /** By another way in. A mere question should not load a library into a JVM that has none. */
  private static boolean isInProcess() {
    try {
      Path maps = Paths.get("/proc/self/maps");
      return new String(Files.readAllBytes(maps), ISO_8859_1).contains("/libhotprims");
    } catch (IOException | RuntimeException notLinuxOrNotAllowed) {
      return false;
    }
  }

  private static native Function<byte[], byte[]> newBridge();
}
