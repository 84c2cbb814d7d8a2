import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Writes class files that javac would not, into the current folder. */
final class OddClasses {
  private final List<byte[]> constants = new ArrayList<>();
  private final List<byte[]> fields = new ArrayList<>();
  private final List<byte[]> methods = new ArrayList<>();
  private final List<byte[]> attributes = new ArrayList<>();
  private int nextIndex = 1;

  public static void main(String[] args) throws IOException {
    new OddClasses().instructions().write("Instructions", 49, 0x21);
    new OddClasses().numbers().write("Numbers", 52, 0x21);
    new OddClasses().names().write("Names", 52, 0x21);
    new OddClasses().signatures().write("Signatures", 52, 0x21);
    new OddClasses().rareAttributes().write("Attributes", 69, 0x21);
    for (int version : new int[] {45, 48, 49, 52, 60, 61}) {
      new OddClasses().flags().write(
          "Flags" + version, version, version % 2 == 0 ? 0x7FFF : 0x1DFF);
    }
  }

  private OddClasses instructions() throws IOException {
    ByteArrayOutputStream code = new ByteArrayOutputStream();
    code.write(join(u1(0xAA, 0, 0, 0), 0, -1, 1, 0, 28, 1)); // tableswitch
    code.write(join(u1(0xAB, 0, 0, 0), 0, 0)); // lookupswitch, with no cases
    code.write(join(u1(0xC8), 5, u1(0xC9), -5, u1(0xA8, 0, 3, 0xA9, 7))); // goto_w, jsr_w, jsr, ret
    code.write(u1(0x10, 0x80, 0x11, 0x80, 0, 0x84, 1, 0xFF, 0xC4, 0x84, 1, 0, 0x80, 0));
    for (int opcode : new int[] {21, 22, 23, 24, 25, 54, 55, 56, 57, 58, 169}) {
      code.write(u1(opcode, 2, 0xC4, opcode, 1, 2));
    }
    for (int type = 4; type <= 11; type++) {
      code.write(u1(0xBC, type));
    }
    int[][] withoutOperands = {
        {0, 15}, {26, 53}, {59, 131}, {133, 152}, {172, 177}, {190, 191}, {194, 195}};
    for (int[] range : withoutOperands) {
      for (int opcode = range[0]; opcode <= range[1]; opcode++) {
        code.write(opcode);
      }
    }
    byte[] body = join(
        u2(9), u2(300), code.size(), code.toByteArray(), u2(0), list(attribute("Mine", u1(1))));
    methods.add(member(9, "all", "(J[[D)V", attribute("Code", body)));
    return this;
  }

  private OddClasses numbers() throws IOException {
    Random random = new Random(20270102);
    for (int i = 0; i < 3000; i++) {
      constant(4, i < 1000 ? i : random.nextInt());
      constant(6, i < 1000 ? i : random.nextLong());
      constant(4, Float.floatToIntBits((float) Math.scalb(1.0, i % 280 - 150)));
      constant(6, Double.doubleToLongBits(Math.scalb(1.0, i - 1075)));
      constant(
          6, Double.doubleToLongBits(Double.parseDouble((i % 9 + 1) + "e" + (i / 9 * 2 - 324))));
    }
    for (String type : new String[] {"Z", "C", "B", "J"}) {
      fields.add(member(8, "n", type, attribute("ConstantValue", constant(3, 0x10027))));
    }
    return this;
  }

  private OddClasses names() throws IOException {
    // Up to here Unicode has not changed since version 13.
    for (char c = 0; c < 0x600; c++) {
      constant(7, utf8(c + "a"));
      constant(7, utf8("a" + c));
    }
    for (String name : new String[] {"", "a/", "a//b", "a/1", "😀", "𝒳", "\ud800", "a  ", "a\n b"}) {
      constant(12, utf8(name), utf8(name));
      fields.add(member(0, name, "La<b>:c;"));
    }
    constant(1, u2(5), u1(0xC1, 0x81, 0xE0, 0x81, 0x82)); // "AB", at more than the needed length
    return this;
  }

  private OddClasses signatures() throws IOException {
    String[] signatures = {"", "I", "II", "L", "La", "La.b<*>.c;", "La<>;", "La<I>;", "La.b/c;",
        "Té", "é", "[", "[V", "(", "()", "()VV", "(Lé:;)V", "()V^", "()V^I", "()V^[I", "()V^TT;",
        "<T", "<T:", "<T:>()V", "<>()V",
        "<T::La;:Lb;U:Ljava/lang/Object;:La;>(TT;[[TU;)La<+[I-TT;>;"};
    for (String text : signatures) {
      byte[] signature = attribute("Signature", utf8(text));
      fields.add(member(1, "f", "I", signature));
      methods.add(member(fields.size() % 2, "m", "()V", signature, attribute("Exceptions", u2(0))));
    }
    attributes.add(attribute("Signature", utf8("La;I")));
    return this;
  }

  private OddClasses rareAttributes() throws IOException {
    for (int size : new int[] {0, 15, 16, 171}) {
      attributes.add(attribute("Mine", new byte[size]));
    }
    for (String text : new String[] {"", "\n", "\r\na \r\n\n é😀\n\n"}) {
      attributes.add(attribute("SourceDebugExtension", text.getBytes(StandardCharsets.UTF_8)));
    }
    attributes.add(attribute(
        "SourceDebugExtension", u1(0xC0, 0x80, 0xED, 0xA0, 0x80, 0xF0, 0x9F, 65, 0xE2, 0x82)));
    attributes.add(attribute("Synthetic"));
    attributes.add(attribute("ModuleResolution", u2(15)));
    attributes.add(attribute("ModuleMainClass", constant(7, utf8("a/Main"))));
    attributes.add(
        attribute("ModuleHashes", utf8("X"), u2(1), constant(19, utf8("a.b")), u2(2), u1(1, 255)));
    byte[] field = constant(9, constant(7, utf8("A")), constant(12, utf8("f"), utf8("I")));
    for (int kind = 1; kind <= 4; kind++) {
      constant(15, u1(kind), field);
    }
    byte[] dynamic = constant(17, u2(0), constant(12, utf8("d"), utf8("J")));
    attributes.add(attribute("BootstrapMethods", u2(1), constant(15, u1(2), field), list(dynamic)));
    methods.add(
        member(0x100, "m", "(I)V", attribute("MethodParameters", u1(1), u2(0), u2(0x9010))));
    return this;
  }

  private OddClasses flags() throws IOException {
    List<byte[]> inner = new ArrayList<>();
    for (int bit = 0; bit <= 16; bit++) {
      int access = bit < 16 ? 1 << bit : 0xFFFF;
      fields.add(member(access, "f", "I"));
      methods.add(member(access, "m", "([I[JI)V"));
      inner.add(join(constant(7, utf8("A$B")), u2(0), u2(0), u2(access)));
    }
    attributes.add(attribute("InnerClasses", list(inner)));
    return this;
  }

  private void write(String name, int version, int access) throws IOException {
    byte[] names = join(constant(7, utf8(name)), constant(7, utf8("java/lang/Object")));
    byte[] pool = join(u2(nextIndex), join(constants.toArray()));
    byte[] members = join(list(fields), list(methods), list(attributes));
    Files.write(Paths.get(name + ".class"),
        join(0xCAFEBABE, version, pool, u2(access), names, u2(0), members));
  }

  private byte[] member(int access, String name, String type, byte[]... own) throws IOException {
    return join(u2(access), utf8(name), utf8(type), list(own));
  }

  private byte[] attribute(String name, byte[]... parts) throws IOException {
    byte[] data = join((Object[]) parts);
    return join(utf8(name), data.length, data);
  }

  private byte[] utf8(String text) throws IOException {
    return constant(1, text);
  }

  /** Adds a constant, and gives its index. */
  private byte[] constant(int tag, Object... parts) throws IOException {
    constants.add(join(u1(tag), join(parts)));
    byte[] index = u2(nextIndex);
    nextIndex += tag == 5 || tag == 6 ? 2 : 1;
    return index;
  }

  private static byte[] list(byte[]... items) throws IOException {
    return list(Arrays.asList(items));
  }

  private static byte[] list(List<byte[]> items) throws IOException {
    return join(u2(items.size()), join(items.toArray()));
  }

  private static byte[] u1(int... values) {
    byte[] bytes = new byte[values.length];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) values[i];
    }
    return bytes;
  }

  private static byte[] u2(int value) {
    return u1(value >> 8, value);
  }

  /** Takes arrays of bytes, ints, longs and strings. */
  private static byte[] join(Object... parts) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    for (Object part : parts) {
      if (part instanceof Integer) {
        out.writeInt((Integer) part);
      } else if (part instanceof Long) {
        out.writeLong((Long) part);
      } else if (part instanceof String) {
        out.writeUTF((String) part);
      } else {
        out.write((byte[]) part);
      }
    }
    return bytes.toByteArray();
  }
}
