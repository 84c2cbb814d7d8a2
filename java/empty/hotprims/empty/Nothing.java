package hotprims.empty;

/** The program whose run is all start-up. */
public final class Nothing {
  private Nothing() {}

  public static void main(String[] args) {}
}
