package hotprims.workloads;

import static java.nio.charset.StandardCharsets.UTF_8;

import hotprims.common.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javax.tools.ToolProvider;

/** A program with no wait in it, which runs javac. Under -Xcomp that fills the code cache. */
final class NeverWaiting {
  private NeverWaiting() {}

  static List<Figures> measure() throws Exception {
    Path folder = Files.createTempDirectory("hotprims");
    StringBuilder text = new StringBuilder("class A {\n");
    for (int i = 0; i < 500; i++) {
      text.append("int m" + i + "(java.util.List<String> a) { return a.get(0).length(); }\n");
    }
    Path source = Files.write(folder.resolve("A.java"), (text + "}\n").getBytes(UTF_8));
    try {
      Figures work = median("ms", 1e3, 21, () -> compile(source));
      return Arrays.asList(
          work.asPart("a compilation, ms"),
          median("ms", 1e3, 31, System::gc).asPart("a full collection, ms"),
          median("us", 1, 3001, Thread::getAllStackTraces).asPart("a safepoint, us"));
    } finally {
      Files.delete(source);
      Files.deleteIfExists(folder.resolve("A.class"));
      Files.delete(folder);
    }
  }

  private static void compile(Path source) throws IOException {
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", "" + source) != 0) {
      throw new IOException("javac refused " + source);
    }
  }

  private static Figures median(String unit, double micros, int times, Threads.Body body)
      throws Exception {
    long[] taken = new long[times];
    for (int i = 0; i < times; i++) {
      long start = System.nanoTime();
      body.run();
      taken[i] = System.nanoTime() - start;
    }
    return new Figures().and(unit, Figures.medianMicros(taken) / micros);
  }
}
