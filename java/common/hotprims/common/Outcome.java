package hotprims.common;

import java.util.Objects;

/** All that a finished process has shown. */
public final class Outcome {
  public final int status;
  public final String out;
  public final String err;

  public Outcome(int status, String out, String err) {
    this.status = status;
    this.out = out;
    this.err = err;
  }

  /** Standard output, if the process succeeded. */
  public String outOrThrow() {
    if (status != 0) {
      throw new IllegalStateException("the process failed: " + this);
    }
    return out;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Outcome && toString().equals(other.toString());
  }

  @Override
  public int hashCode() {
    return Objects.hash(status, out, err);
  }

  @Override
  public String toString() {
    return "status " + status + "\n--- stdout\n" + out + "--- stderr\n" + err;
  }
}
