package hotprims.workloads;

import com.google.common.util.concurrent.RateLimiter;

/** Guava's RateLimiter, as it ships. */
final class RateLimiting {
  private RateLimiting() {}

  /** How far each gap between permits is from the ideal, and the CPU for each permit. */
  static Figures gaps(int perSecond) {
    RateLimiter limiter = RateLimiter.create(perSecond);
    long[] gaps = new long[perSecond];
    long cpu = 0;
    // The first pass warms up, and uses the permits that were saved up meanwhile.
    for (int pass = 0; pass < 2; pass++) {
      cpu = Figures.cpuNanos();
      long last = System.nanoTime();
      for (int i = 0; i < gaps.length; i++) {
        limiter.acquire();
        long now = System.nanoTime();
        gaps[i] = now - last;
        last = now;
      }
    }
    cpu = Figures.cpuNanos() - cpu;
    double ideal = 1e9 / perSecond;
    long[] errors = new long[gaps.length];
    for (int i = 0; i < gaps.length; i++) {
      errors[i] = Math.round(Math.abs(gaps[i] - ideal));
    }
    return Figures.of(errors)
        .and("cpu", cpu / 1e3 / gaps.length)
        .and("median gap", Figures.medianMicros(gaps));
  }
}
