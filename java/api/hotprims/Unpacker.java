package hotprims;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;

/** Loads the jar's library for this processor, through a file that lives for a millisecond. */
final class Unpacker {
  private static final int STICKY = 01000;
  private static final int OTHERS_MAY_WRITE = 022;

  private Unpacker() {}

  static void load() throws IOException {
    String system = System.getProperty("os.name");
    if (!system.equals("Linux")) {
      throw new IOException("it needs Linux, and this is " + system);
    }
    String processor = System.getProperty("os.arch").replace("amd64", "x86_64");
    String resource = "linux-" + processor + "/libhotprims.so";

    StringBuilder failures = new StringBuilder();
    for (String folder : folders()) {
      InputStream library = Unpacker.class.getResourceAsStream(resource);
      if (library == null) {
        throw new IOException("this jar has no library for " + processor);
      }
      try (InputStream closing = library) {
        loadThrough(Paths.get(folder).toRealPath(), closing);
        return;
      } catch (IOException | InvalidPathException | UnsatisfiedLinkError e) {
        failures.append(failures.length() == 0 ? "" : "; ").append(reasonOf(e));
      }
    }
    try {
      System.loadLibrary("hotprims");
    } catch (UnsatisfiedLinkError notInstalled) {
      throw new IOException("its library would load from no folder: " + failures, notInstalled);
    }
  }

  /** A subclass's message may be only a file's name. */
  private static String reasonOf(Throwable failure) {
    return failure.getClass() == IOException.class ? failure.getMessage() : failure.toString();
  }

  /** Any of them may be missing, full, read-only or mounted noexec. */
  private static Iterable<String> folders() {
    return new LinkedHashSet<>(
        Arrays.asList(
            System.getProperty("java.io.tmpdir"),
            "/tmp",
            "/var/tmp",
            "/dev/shm",
            System.getProperty("user.home"),
            System.getProperty("user.dir")));
  }

  private static void loadThrough(Path folder, InputStream library) throws IOException {
    // Files.createTempFile would start SecureRandom, which takes longer than all the rest. A name
    // that someone has guessed only sends us on to the next folder.
    Path file = folder.resolve("libhotprims-" + Long.toHexString(System.nanoTime()) + ".so");
    WritableByteChannel out =
        Files.newByteChannel(
            file,
            new HashSet<>(Arrays.asList(CREATE_NEW, WRITE)),
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    try {
      try (WritableByteChannel closing = out) {
        checkNobodyElseCanReplace(file);
        if (!Files.isExecutable(file)) {
          throw new IOException(folder + " is mounted noexec");
        }
        copy(library, closing);
      }
      System.load(file.toString());
    } finally {
      Files.deleteIfExists(file);
    }
  }

  private static void checkNobodyElseCanReplace(Path file) throws IOException {
    // In a user namespace, root may go by another number.
    Object root = Files.getAttribute(file.getRoot(), "unix:uid");
    Object we = Files.getAttribute(Paths.get("/proc/self"), "unix:uid");
    for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
      Object owner = Files.getAttribute(folder, "unix:uid");
      int mode = (Integer) Files.getAttribute(folder, "unix:mode");
      if (!(owner.equals(root) || owner.equals(we))
          || ((mode & OTHERS_MAY_WRITE) != 0 && (mode & STICKY) == 0)) {
        throw new IOException("another user could replace files in " + folder);
      }
    }
  }

  private static void copy(InputStream in, WritableByteChannel out) throws IOException {
    byte[] bytes = new byte[1 << 16];
    for (int count; (count = in.read(bytes)) >= 0; ) {
      for (ByteBuffer rest = ByteBuffer.wrap(bytes, 0, count); rest.hasRemaining(); ) {
        out.write(rest);
      }
    }
  }
}
