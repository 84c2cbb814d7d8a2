package hotprims.vm;

import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.ObjectName;

/** Registers the MXBean. Nothing else of hotprims touches JMX, which a jlink image may lack. */
final class Registrar implements Runnable {
  private static boolean isRegistered;

  private Registrar() {}

  static synchronized void register() throws JMException {
    if (!isRegistered) {
      ManagementFactory.getPlatformMBeanServer()
          .registerMBean(Rows.bean(), new ObjectName("hotprims:type=Hotprims"));
      isRegistered = true;
    }
  }

  /** For a caller that is inside a class loader, and must load no more classes through it. */
  static void begin() {
    Thread thread = new Thread(new Registrar(), "hotprims jmx");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void run() {
    try {
      register();
    } catch (Exception | LinkageError e) {
      System.err.println("hotprims: cannot register the MXBean: " + e);
    }
  }
}
