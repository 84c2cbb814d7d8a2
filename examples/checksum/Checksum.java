package example;

import java.nio.charset.StandardCharsets;

/** Prints the Adler-32 checksum of each argument. */
public final class Checksum {
  static {
    System.loadLibrary("checksum");
  }

  private Checksum() {}

  static native String algorithm();

  static native int update(int sum, byte[] bytes);

  public static void main(String[] args) {
    for (String text : args) {
      int sum = update(1, text.getBytes(StandardCharsets.UTF_8));
      System.out.printf("%s of %s: %08x%n", algorithm(), text, sum);
    }
  }
}
