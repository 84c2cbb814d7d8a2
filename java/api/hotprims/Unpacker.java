package hotprims;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.CodeSource;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Loads the jar's library for this processor, through a file that lives for some milliseconds.
 *
 * <p>This runs while a program starts, when each class that it loads counts. It opens no channel
 * either: that would load the JDK's network library, before main could set its properties.
 */
final class Unpacker {
  private static final int STICKY = 01000;
  private static final int OTHERS_MAY_WRITE = 022;

  private Unpacker() {}

  static void load() throws IOException {
    String system = System.getProperty("os.name");
    if (!system.equals("Linux")) {
      throw new IOException("it needs Linux, and this is " + system);
    }
    String processor = System.getProperty("os.arch");
    byte[] library = read(processor.equals("amd64") ? "x86_64" : processor);

    // Any of them may be missing, full, read-only or mounted noexec.
    String[] folders = {
      System.getProperty("java.io.tmpdir"),
      "/tmp",
      "/var/tmp",
      "/dev/shm",
      System.getProperty("user.home"),
      System.getProperty("user.dir"),
    };
    StringBuilder failures = new StringBuilder();
    for (String folder : folders) {
      try {
        loadThrough(new File(folder).getCanonicalFile(), library);
        return;
      } catch (IOException | IllegalArgumentException | UnsatisfiedLinkError e) {
        // A subclass's message may be only a file's name.
        failures.append("\n  ").append(e.getClass() == IOException.class ? e.getMessage() : e);
      }
    }
    try {
      System.loadLibrary("hotprims");
    } catch (UnsatisfiedLinkError notInstalled) {
      throw new IOException("its library would load from no folder:" + failures, notInstalled);
    }
  }

  /** The class loader would first search all the JDK's modules, which doubles our time. */
  private static byte[] read(String processor) throws IOException {
    String name = "hotprims/linux-" + processor + "/libhotprims.so";
    CodeSource source = Unpacker.class.getProtectionDomain().getCodeSource();
    URL location = source == null ? null : source.getLocation();
    if (location != null && location.getProtocol().equals("file")) {
      File file = new File(location.getPath());
      try (ZipFile jar = file.isFile() ? new ZipFile(file) : null) {
        ZipEntry entry = jar == null ? null : jar.getEntry(name);
        if (entry != null) {
          return readAll(jar.getInputStream(entry));
        }
      }
    }
    InputStream resource = Unpacker.class.getResourceAsStream("/" + name);
    if (resource == null) {
      throw new IOException("this jar has no library for " + processor);
    }
    return readAll(resource);
  }

  private static byte[] readAll(InputStream stream) throws IOException {
    try (InputStream in = stream) {
      ByteArrayOutputStream all = new ByteArrayOutputStream(in.available());
      byte[] bytes = new byte[1 << 16];
      for (int count; (count = in.read(bytes)) >= 0; ) {
        all.write(bytes, 0, count);
      }
      return all.toByteArray();
    }
  }

  private static void loadThrough(File parent, byte[] library) throws IOException {
    // Files.createTempDirectory would start SecureRandom. A name that someone has guessed only sends
    // us on to the next folder.
    File folder = new File(parent, "hotprims-" + Long.toHexString(System.nanoTime()));
    File file = new File(folder, "libhotprims.so");
    checkNobodyElseCanReplaceFilesIn(parent.toPath());
    Files.createDirectory(
        folder.toPath(),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    try {
      try (OutputStream out = new FileOutputStream(file)) {
        out.write(library);
      }
      if (!file.setExecutable(true) || !file.canExecute()) {
        throw new IOException(parent + " is mounted noexec");
      }
      System.load(file.getPath());
    } finally {
      file.delete();
      folder.delete();
    }
  }

  private static void checkNobodyElseCanReplaceFilesIn(Path parent) throws IOException {
    // In a user namespace, root may go by another number.
    Object root = Files.getAttribute(parent.getRoot(), "unix:uid");
    Object we = Files.getAttribute(parent.resolve("/proc/self"), "unix:uid");
    for (Path folder = parent; folder != null; folder = folder.getParent()) {
      Object owner = Files.getAttribute(folder, "unix:uid");
      int mode = (Integer) Files.getAttribute(folder, "unix:mode");
      if (!(owner.equals(root) || owner.equals(we))
          || ((mode & OTHERS_MAY_WRITE) != 0 && (mode & STICKY) == 0)) {
        throw new IOException("another user could replace files in " + folder);
      }
    }
  }
}
