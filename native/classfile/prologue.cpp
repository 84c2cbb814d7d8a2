#include "native/classfile/prologue.hpp"

#include <algorithm>

namespace hotprims::classfile {
namespace {

constexpr std::uint8_t kNop = 0;
constexpr std::size_t kLongestCode = 0xFFFF;

// Frame types of the StackMapTable (JVMS §4.7.4). The first two ranges hold the offset themselves.
constexpr std::uint8_t kFirstOneItemFrame = 64;
constexpr std::uint8_t kFirstReservedFrame = 128;
constexpr std::uint8_t kSameFrameExtended = 251;

Bytes shift_lines(ByteReader& in, std::size_t shift, std::uint16_t prologue_line) {
  ByteWriter out;
  const unsigned count = in.u2();
  out.u2(count + 1).u2(0).u2(prologue_line);
  for (unsigned i = 0; i < count && !in.ran_out(); ++i) {
    out.u2(in.u2() + shift);
    out.u2(in.u2());
  }
  return out.bytes();
}

Bytes shift_variables(ByteReader& in, std::size_t shift) {
  constexpr std::size_t kNameTypeAndSlot = 6;
  ByteWriter out;
  const unsigned count = in.u2();
  out.u2(count);
  for (unsigned i = 0; i < count && !in.ran_out(); ++i) {
    const std::size_t start = in.u2();
    const std::size_t length = in.u2();
    // A parameter is live in the prologue too.
    out.u2(start == 0 ? 0 : start + shift).u2(start == 0 ? length + shift : length);
    out.append(in.take(kNameTypeAndSlot));
  }
  return out.bytes();
}

// Copies `count` verification types. One that stands for an object under construction holds the
// offset of its `new`.
void shift_types(ByteReader& in, ByteWriter& out, unsigned count, std::size_t shift) {
  constexpr std::uint8_t kObject = 7;
  constexpr std::uint8_t kUninitialized = 8;
  for (unsigned i = 0; i < count && !in.ran_out(); ++i) {
    const std::uint8_t tag = in.u1();
    out.u1(tag);
    if (tag == kObject) out.u2(in.u2());
    if (tag == kUninitialized) out.u2(in.u2() + shift);
  }
}

// Copies what follows a frame's type and offset.
void shift_frame_body(ByteReader& in, ByteWriter& out, std::uint8_t type, std::size_t shift) {
  constexpr std::uint8_t kOneItemExtended = 247;
  constexpr std::uint8_t kFull = 255;
  if ((type >= kFirstOneItemFrame && type < kFirstReservedFrame) || type == kOneItemExtended) {
    shift_types(in, out, 1, shift);
  } else if (type == kFull) {
    for (int list = 0; list < 2; ++list) {  // the locals, then the stack
      const unsigned count = in.u2();
      shift_types(in, out.u2(count), count, shift);
    }
  } else if (type > kSameFrameExtended) {
    shift_types(in, out, type - kSameFrameExtended, shift);
  }
}

// The old start becomes a branch target, and needs a frame. Each frame gives its offset as the
// distance from the frame before, less one, so only the first of the old ones changes.
Result<Bytes> shift_frames(ByteReader& in, std::size_t shift) {
  ByteWriter out;
  const unsigned count = in.u2();
  out.u2(count + 1).u1(kSameFrameExtended).u2(shift);
  for (unsigned i = 0; i < count && !in.ran_out(); ++i) {
    const std::uint8_t type = in.u1();
    const bool is_compact = type < kFirstReservedFrame;
    const unsigned distance = is_compact ? type % kFirstOneItemFrame : in.u2();
    const unsigned less = i == 0 ? 1 : 0;
    if (distance < less) return error("the method starts with a loop");
    if (is_compact) {
      out.u1(type - less);
    } else {
      out.u1(type).u2(distance - less);
    }
    shift_frame_body(in, out, type, shift);
  }
  return out.bytes();
}

Result<Bytes> shift_attribute(std::string_view name, ByteView data, std::size_t shift,
                              std::uint16_t prologue_line) {
  ByteReader in(data);
  Bytes shifted;
  if (name == "LineNumberTable") {
    shifted = shift_lines(in, shift, prologue_line);
  } else if (name == "LocalVariableTable" || name == "LocalVariableTypeTable") {
    shifted = shift_variables(in, shift);
  } else if (name == "StackMapTable") {
    shifted = BOOST_OUTCOME_TRYX(shift_frames(in, shift));
  } else {
    return error("the method's code has the unknown attribute '", name, "'");
  }
  if (in.ran_out() || !in.at_end()) return error("the method's ", name, " is malformed");
  return shifted;
}

}  // namespace

std::uint16_t line_at(const ClassFile& file, const Code& code, std::size_t offset) {
  const Attribute* const lines = file.find_attribute(code.attributes, "LineNumberTable");
  if (lines == nullptr) return 0;
  ByteReader in(lines->data);
  std::size_t nearest = 0;
  std::uint16_t found = 0;
  for (unsigned left = in.u2(); left > 0 && !in.ran_out(); --left) {
    const std::size_t start = in.u2();
    const std::uint16_t line = in.u2();
    if (nearest <= start && start <= offset) {
      nearest = start;
      found = line;
    }
  }
  return found;
}

Result<void> prepend(ClassFile& file, Code& code, const Prologue& prologue) {
  // Switch instructions are padded to multiples of four bytes, so the old code must move by such.
  Bytes instructions((4 - prologue.instructions.size() % 4) % 4, kNop);
  instructions.insert(instructions.end(), prologue.instructions.begin(),
                      prologue.instructions.end());
  const std::size_t shift = instructions.size();
  if (shift + code.instructions.size() > kLongestCode) return error("the method is too long");

  if (file.find_attribute(code.attributes, "StackMapTable") == nullptr) {
    const auto name = BOOST_OUTCOME_TRYX(file.pool.intern_utf8("StackMapTable"));
    code.attributes.push_back({name, file.edits.keep(ByteWriter().u2(0).bytes())});
  }
  for (Attribute& attribute : code.attributes) {
    const std::string_view name = file.pool.utf8(attribute.name).value_or("");
    Bytes shifted = BOOST_OUTCOME_TRYX(shift_attribute(name, attribute.data, shift, prologue.line));
    attribute.data = file.edits.keep(std::move(shifted));
  }
  for (Code::Handler& handler : code.handlers) {
    for (std::uint16_t* offset : {&handler.start, &handler.end, &handler.target}) {
      *offset = static_cast<std::uint16_t>(*offset + shift);
    }
  }
  instructions.insert(instructions.end(), code.instructions.begin(), code.instructions.end());
  code.instructions = file.edits.keep(std::move(instructions));
  code.max_stack = std::max(code.max_stack, prologue.max_stack);
  return success();
}

}  // namespace hotprims::classfile
