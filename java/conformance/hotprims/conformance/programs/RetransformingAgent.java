package hotprims.conformance.programs;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;

/** A Java agent that retransforms java.lang.Thread, as tracing agents do. */
public final class RetransformingAgent implements ClassFileTransformer {
  public static void premain(String options, Instrumentation instrumentation)
      throws UnmodifiableClassException {
    instrumentation.addTransformer(new RetransformingAgent(), true);
    instrumentation.retransformClasses(Thread.class, Object.class);
  }

  @Override
  public byte[] transform(
      ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
    return redefined == Thread.class ? bytes.clone() : null;
  }
}
