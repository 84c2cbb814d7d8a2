package hotprims.conformance.programs;

import java.util.Arrays;

/** Main classes of every kind: sound ones, those of JDK 21 and later, and faulty ones. */
public final class Mains {
  private Mains() {}

  public static class Instance {
    void main() {
      System.out.println("instance main of " + getClass().getSimpleName());
    }
  }

  public static class Inherited extends Instance {}

  public static class InstanceWithArguments {
    protected void main(String[] args) {
      System.out.println(Arrays.toString(args));
    }
  }

  public static class NoArguments {
    static void main() {
      System.out.println("static main");
    }
  }

  public static class BadConstructor extends Instance {
    public BadConstructor() {
      throw new IllegalStateException("from the constructor");
    }
  }

  public static class NoConstructor extends Instance {
    public NoConstructor(int unused) {}
  }

  public static class Private {
    private static void main(String[] args) {}
  }

  public static class NotVoid {
    public static int main(String[] args) {
      return 0;
    }
  }

  /** The handler must not see what the initialiser throws, since it does not under `java`. */
  public static class BadInitialiser {
    static {
      Thread.setDefaultUncaughtExceptionHandler((thread, e) -> System.out.println("handled"));
      Integer.parseInt("no number");
    }

    public static void main(String[] args) {}
  }

  public static class Handled {
    public static void main(String[] args) {
      Thread.setDefaultUncaughtExceptionHandler((thread, e) -> System.out.println("handled " + e));
      throw new IllegalStateException("from main");
    }
  }
}
