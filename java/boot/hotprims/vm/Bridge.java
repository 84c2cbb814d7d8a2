package hotprims.vm;

import java.util.function.Function;

/**
 * Passes a request to the library, and gives its reply. native/entry/protocol.hpp lists both.
 *
 * <p>The library defines this package in the boot class loader. Copies of hotprims.jar from any
 * release know this class by its name, its constructor and its interface.
 */
final class Bridge implements Function<byte[], byte[]> {
  Bridge() {}

  @Override
  public byte[] apply(byte[] request) {
    return answer(request);
  }

  private static native byte[] answer(byte[] request);
}
