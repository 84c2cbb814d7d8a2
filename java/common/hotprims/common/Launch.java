package hotprims.common;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A `java` command for one JDK and one way in. It inherits no hotprims from this process. */
public final class Launch {
  /** For a JDK of another processor: a qemu-user command, with one word on each line. */
  private static final String EMULATOR = System.getenv("HOTPRIMS_EMULATOR");

  private final Jdk jdk;
  private final Way way;
  private final List<String> wrapper = new ArrayList<>();
  private final List<String> arguments = new ArrayList<>();
  private final List<String> preloads = new ArrayList<>();
  private final Map<String, String> environment = new HashMap<>();
  private String classPathFirst = "";
  private String options;
  private Path directory;
  private boolean loadsLibraries;

  public Launch(Jdk jdk, Way way) {
    this.jdk = jdk;
    this.way = way;
  }

  public Launch arguments(String... more) {
    arguments.addAll(Arrays.asList(more));
    return this;
  }

  /** Call it before {@link #main}. */
  public Launch classPathFirst(String path) {
    classPathFirst = path + ":";
    return this;
  }

  /** The program may call hotprims.Hotprims. Call it before {@link #main}. */
  public Launch withTheJar() {
    loadsLibraries = true;
    return classPathFirst(Build.AGENT_JAR.toString());
  }

  /** Runs a class from the same jar as this one. */
  public Launch main(Class<?> main, String... more) {
    return arguments("-cp", classPathFirst + Build.JAR, main.getName()).arguments(more);
  }

  /** Options for hotprims, by the agent string or the environment. */
  public Launch options(String text) {
    options = text;
    return this;
  }

  /** A command that is to run the java command, such as taskset. */
  public Launch under(String... command) {
    wrapper.addAll(Arrays.asList(command));
    return this;
  }

  public Launch preloading(Path library) {
    preloads.add(library.toString());
    return this;
  }

  public Launch environment(String name, String value) {
    environment.put(name, value);
    return this;
  }

  public Launch in(Path folder) {
    directory = folder;
    return this;
  }

  public ProcessBuilder builder() {
    List<String> command = new ArrayList<>(wrapper);
    command.add((way == Way.LAUNCHER ? Build.LAUNCHER : jdk.tool("java")).toString());
    String agentOptions = options == null ? "" : "=" + options;
    if (way == Way.AGENT) {
      command.add("-agentpath:" + Build.LIBRARY + agentOptions);
    } else if (way == Way.JAR) {
      command.add("-javaagent:" + Build.AGENT_JAR + agentOptions);
    }
    if (jdk.release >= 24 && (way == Way.JAR || loadsLibraries)) {
      command.add("--enable-native-access=ALL-UNNAMED");
    }
    command.addAll(arguments);

    ProcessBuilder builder = new ProcessBuilder(command);
    Map<String, String> variables = builder.environment();
    variables
        .keySet()
        .removeAll(
            Arrays.asList(
                "LD_PRELOAD",
                "HOTPRIMS_OPTIONS",
                "JAVA_TOOL_OPTIONS",
                "JDK_JAVA_OPTIONS",
                "_JAVA_OPTIONS",
                "CLASSPATH"));
    variables.put("JAVA_HOME", jdk.home.toString());
    if (options != null && way != Way.AGENT && way != Way.JAR) {
      variables.put("HOTPRIMS_OPTIONS", options);
    }
    List<String> libraries = new ArrayList<>(preloads);
    if (way == Way.PRELOAD && Build.LIBRARY.toString().contains(" ")) {
      // LD_PRELOAD cannot hold a space, but LD_LIBRARY_PATH can.
      libraries.add(Build.LIBRARY.getFileName().toString());
      variables.merge(
          "LD_LIBRARY_PATH", Build.LIBRARY.getParent().toString(), (old, ours) -> ours + ":" + old);
    } else if (way == Way.PRELOAD) {
      libraries.add(Build.LIBRARY.toString());
    }
    if (!libraries.isEmpty()) {
      variables.put("LD_PRELOAD", String.join(":", libraries));
    }
    variables.putAll(environment);
    if (EMULATOR != null) {
      emulate(builder.command().subList(wrapper.size(), command.size()), variables);
    }
    return directory == null ? builder : builder.directory(directory.toFile());
  }

  private static void emulate(List<String> command, Map<String, String> variables) {
    // The JDK's usual helper for starting a process would need the emulator too.
    command.add(1, "-Djdk.lang.Process.launchMechanism=FORK");
    String preload = variables.remove("LD_PRELOAD");
    if (preload != null) {
      command.addAll(0, Arrays.asList("-E", "LD_PRELOAD=" + preload));
    }
    command.addAll(0, Arrays.asList(EMULATOR.split("\n")));
  }

  public Child start() throws IOException {
    return new Child(builder());
  }

  public Outcome run() throws IOException, InterruptedException {
    return Child.run(builder());
  }
}
