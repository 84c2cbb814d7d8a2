package hotprims.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import hotprims.common.Build;
import hotprims.common.Child;
import hotprims.common.Outcome;
import hotprims.conformance.programs.Echo;
import hotprims.conformance.programs.Mains;
import hotprims.conformance.programs.Show;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.rules.TemporaryFolder;

/** A folder of programs, in which a line of shell runs with either launcher as `java` on PATH. */
final class LaunchFolder extends TemporaryFolder {
  private static final String SHOW = Show.class.getName();
  private static final String SHOW_FILE = SHOW.replace('.', '/') + ".class";

  /**
   * `with_cfg TEXT ARGUMENTS` runs `java` in a likeness of the JDK that has another jvm.cfg.
   * `not_on RELEASE` ends the line there with status 1.
   */
  private static final String PRELUDE =
      "set -o pipefail; not_on() { [ $1 != "
          + Suite.JDK.release
          + " ] || exit 1; }; with_cfg() {"
          + " [ -d j ] || { cp -rs \"$JDK\" j; cp --remove-destination \"$JDK/bin/java\" j/bin; };"
          + " for f in $(find j -name jvm.cfg); do rm $f; printf -- \"$1\" > $f; done; shift;"
          + " if [ links/java -ef \"$JDK/bin/java\" ]; then j/bin/java \"$@\";"
          + " else JAVA_HOME=j java \"$@\"; fi; }\n";

  @Override
  protected void before() throws Throwable {
    super.before();
    Path show = path(SHOW_FILE);
    Files.createDirectories(show.getParent());
    try (InputStream in = Show.class.getResourceAsStream("Show.class")) {
      Files.copy(in, show);
    }
    String main = "Main-Class: " + SHOW + "\n";
    jar("app.jar", main, true);
    jar("mods/app.jar", main, true);
    jar("my lib/a.jar", main, true);
    jar("my lib/b.JAR", main, false);
    jar("crlf.jar", main.replace("\n", "\r\n"), true);
    jar("thin.jar", main + "Class-Path: my%20lib/a.jar\n", false);
    jar("opens.jar", main + "Add-Opens: java.base/java.lang\nMulti-Release: true\n", true);
    String agents = "Launcher-Agent-Class: " + SHOW + "\nPremain-Class: " + SHOW + "\n";
    jar("agent.jar", main + agents, true);
    jar("splash.jar", main + "SplashScreen-Image: none.png\n", true);
    jar("no-main.jar", "Manifest-Version: 1.0\n", true);
    jar("spaces.jar", "Main-Class:  " + SHOW + " \n", true);
    jar("blank-main.jar", "Main-Class: \n", true);
    jar("javafx.jar", main + "JavaFX-Application-Class: " + SHOW + "\n", true);
    jar("zip64.jar", main, true);
    jar("no-class.jar", main, false);
    jar("bad-manifest.jar", "Main-Class " + SHOW + "\n", true);
    jar("no-manifest.jar", null, true);
    write("text.jar", "not a zip");
    String body =
        "public static void main(String[] a) {"
            + " System.out.println(java.util.Arrays.asList(a)); System.exit(a.length); }";
    write("Source.java", "class Source { " + body + " }\n");
    write("Broken.java", "class Broken {\n");
    write("Compact.java", "void main() { System.out.println(\"compact\"); }\n");
    Files.createDirectory(path("links"));
  }

  void write(String name, String text) throws IOException {
    write(name, text.getBytes(UTF_8));
  }

  void write(String name, byte[] bytes) throws IOException {
    Files.write(path(name), bytes);
  }

  Outcome runOnStock(String line) throws Exception {
    return run(Suite.JDK.tool("java"), line);
  }

  Outcome runOnOurs(String line) throws Exception {
    return run(Build.LAUNCHER, line);
  }

  /** The two runs differ in where one link leads, and in nothing else. */
  private Outcome run(Path java, String line) throws Exception {
    Files.deleteIfExists(path("links/java"));
    Files.createSymbolicLink(path("links/java"), java);
    write("line.sh", PRELUDE + line); // As an argument, it would pass through this VM's locale.

    ProcessBuilder builder = new ProcessBuilder("bash", "line.sh").directory(getRoot());
    Map<String, String> variables = builder.environment();
    variables.clear();
    variables.put("PATH", path("links") + ":" + Suite.JDK.tool("") + ":/usr/bin:/bin");
    variables.put("LC_ALL", "C.UTF-8");
    variables.put("JDK", Suite.JDK.home.toString());
    variables.put("JAR", Build.JAR.toString());
    variables.put("NATIVE", Suite.NATIVE.toString());
    variables.put("SHOW", SHOW);
    variables.put("ECHO", Echo.class.getName());
    variables.put("MAINS", Mains.class.getName() + "$");
    return Child.run(builder);
  }

  private Path path(String name) {
    return getRoot().toPath().resolve(name);
  }

  private void jar(String name, String manifest, boolean holdsShow) throws IOException {
    Files.createDirectories(path(name).getParent());
    try (OutputStream file = new BufferedOutputStream(Files.newOutputStream(path(name)));
        ZipOutputStream zip = new ZipOutputStream(file)) {
      if (manifest != null) {
        zip.putNextEntry(new ZipEntry("META-INF/MANIFEST.MF"));
        zip.write(manifest.getBytes(UTF_8));
      }
      zip.setComment("a comment follows the last record");
      for (int i = name.equals("zip64.jar") ? 0x10000 : 0; i > 0; i--) {
        zip.putNextEntry(new ZipEntry(Integer.toString(i)));
      }
      if (holdsShow) {
        zip.putNextEntry(new ZipEntry(SHOW_FILE));
        Files.copy(path(SHOW_FILE), zip);
      }
    }
  }
}
