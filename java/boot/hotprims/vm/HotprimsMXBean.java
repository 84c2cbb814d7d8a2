package hotprims.vm;

import java.util.List;
import java.util.Map;

/** The status since hotprims was bound. docs/status.md explains each figure. */
public interface HotprimsMXBean {
  boolean isActive();

  String getOptions();

  double getElapsedMillis();

  double getCpuCostMillis();

  double getCpuSavedMillis();

  Map<String, Waits> getWaits();

  Map<String, Waits> getThreadWaits();

  Map<String, Refusal> getRefusals();

  HandOffs getHandOffs();

  Map<String, HandOffs> getThreadHandOffs();

  Map<String, Refusal> getHandOffRefusals();

  List<String> getNotes();

  /** A lateness is NaN if no wait has lasted to its deadline. */
  interface Waits {
    double getPerSecond();

    long getCalls();

    long getWoken();

    long getRefused();

    double getP50Micros();

    double getP90Micros();

    double getP99Micros();

    double getMaxMicros();

    long getPrecise();

    long getPlain();

    long getStock();

    long getBlocks();

    long getSpins();

    double getSpinMillis();

    double getCostMillis();
  }

  interface HandOffs {
    double getPerSecond();

    long getCaught();

    long getMissed();

    long getRefused();

    double getSavedMillis();

    double getSpinMillis();

    double getBlockMillis();
  }

  interface Refusal {
    long getCount();

    String getAdvice();
  }
}
