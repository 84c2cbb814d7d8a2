package hotprims.conformance.programs;

/** A main method of the kind that JDK 21 previews and JDK 25 has. */
public final class InstanceMain {
  void main() {
    System.out.println("instance main");
  }
}
