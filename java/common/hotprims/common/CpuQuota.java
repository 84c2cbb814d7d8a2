package hotprims.common;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardOpenOption;

/** A new cgroup with a CPU quota, for child processes. Making one takes root. */
public final class CpuQuota implements AutoCloseable {
  private static final int PERIOD_MICROS = 100_000;
  private static final Path V1 = Paths.get("/sys/fs/cgroup/cpu");
  private static final Path V2 = Paths.get("/sys/fs/cgroup");

  private final Path group;

  public CpuQuota(double cores) throws IOException {
    boolean v1 = Files.exists(V1.resolve("cpu.cfs_quota_us"));
    long quota = Math.round(cores * PERIOD_MICROS);
    group = Files.createTempDirectory(v1 ? V1 : V2, "hotprims");
    try {
      Files.write(
          group.resolve(v1 ? "cpu.cfs_quota_us" : "cpu.max"),
          (v1 ? "" + quota : quota + " " + PERIOD_MICROS).getBytes(US_ASCII),
          StandardOpenOption.WRITE);
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  public Path folder() {
    return group;
  }

  /** How many periods of the group at that folder have been throttled. */
  public static long throttledPeriods(Path folder) throws IOException {
    for (String line : Files.readAllLines(folder.resolve("cpu.stat"))) {
      if (line.startsWith("nr_throttled ")) {
        return Long.parseLong(line.split(" ")[1]);
      }
    }
    throw new IOException(folder + " does not count throttled periods");
  }

  /** Has the launch run inside the group. */
  public Launch confine(Launch launch) {
    return launch.under("sh", "-c", "echo 0 >\"$0/cgroup.procs\" && exec \"$@\"", group.toString());
  }

  @Override
  public void close() throws IOException {
    Files.delete(group);
  }
}
