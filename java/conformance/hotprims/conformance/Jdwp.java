package hotprims.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;

/** As much of a debugger as the suite needs, over the wire protocol. HotSpot's ids have 8 bytes. */
final class Jdwp implements AutoCloseable {
  private static final byte[] HANDSHAKE = "JDWP-Handshake".getBytes(UTF_8);
  private static final int HEADER = 11;

  private final Socket socket;
  private final DataInputStream in;

  Jdwp(int port) throws IOException {
    socket = new Socket(InetAddress.getByName("127.0.0.1"), port);
    socket.setTcpNoDelay(true);
    in = new DataInputStream(socket.getInputStream());
    socket.getOutputStream().write(HANDSHAKE);
    in.readFully(new byte[HANDSHAKE.length]);
  }

  long threadNamed(String name) throws IOException {
    ByteBuffer threads = send(1, 4, new byte[0]);
    for (int left = threads.getInt(); left > 0; left--) {
      long thread = threads.getLong();
      if (readString(send(11, 1, ids(thread))).equals(name)) {
        return thread;
      }
    }
    throw new IOException("there is no thread named " + name);
  }

  /** The object in the first field of a class, which must be static. */
  long firstFieldOf(Class<?> type) throws IOException {
    byte[] name = ("L" + type.getName().replace('.', '/') + ";").getBytes(UTF_8);
    byte[] query = ByteBuffer.allocate(4 + name.length).putInt(name.length).put(name).array();
    long typeId = send(1, 2, query).getLong(5);
    long field = send(2, 4, ids(typeId)).getLong(4);
    return send(2, 6, ByteBuffer.allocate(20).putLong(typeId).putInt(1).putLong(field).array())
        .getLong(5);
  }

  void suspend(long thread) throws IOException {
    send(11, 2, ids(thread));
  }

  void resume(long thread) throws IOException {
    send(11, 3, ids(thread));
  }

  boolean isSleeping(long thread) throws IOException {
    return send(11, 4, ids(thread)).getInt() == 2;
  }

  void stop(long thread, long throwable) throws IOException {
    send(11, 10, ids(thread, throwable));
  }

  void interrupt(long thread) throws IOException {
    send(11, 11, ids(thread));
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }

  private ByteBuffer send(int set, int command, byte[] data) throws IOException {
    ByteBuffer packet = ByteBuffer.allocate(HEADER + data.length);
    packet.putInt(packet.capacity()).putInt(1).put((byte) 0).put((byte) set).put((byte) command);
    socket.getOutputStream().write(packet.put(data).array());
    while (true) {
      byte[] body = new byte[in.readInt() - HEADER];
      in.readInt();
      boolean isReply = in.readByte() != 0;
      short error = in.readShort();
      in.readFully(body);
      if (isReply && error != 0) {
        throw new IOException("command " + set + "/" + command + " gave error " + error);
      } else if (isReply) {
        return ByteBuffer.wrap(body);
      }
    }
  }

  private static byte[] ids(long... values) {
    ByteBuffer bytes = ByteBuffer.allocate(8 * values.length);
    bytes.asLongBuffer().put(values);
    return bytes.array();
  }

  private static String readString(ByteBuffer reply) {
    return new String(reply.array(), 4, reply.getInt(), UTF_8);
  }
}
