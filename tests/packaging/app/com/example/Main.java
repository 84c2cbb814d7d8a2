package com.example;

import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;

/** The app.jar of the manual's examples. It fails if an example has not brought hotprims in. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws Exception {
    byte[] mappings = Files.readAllBytes(Paths.get("/proc/self/maps"));
    if (!new String(mappings, "ISO-8859-1").contains("/libhotprims")) {
      throw new IllegalStateException("hotprims is not loaded");
    }
    long[] lateness = new long[Integer.getInteger("sleeps", 20)];
    for (int i = 0; i < lateness.length; i++) {
      long start = System.nanoTime();
      Thread.sleep(1);
      lateness[i] = System.nanoTime() - start - 1_000_000;
    }
    Arrays.sort(lateness);
    System.out.println("median lateness " + lateness[lateness.length / 2] + " ns");
  }
}
