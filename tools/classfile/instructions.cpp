#include "tools/classfile/instructions.hpp"

#include <array>

namespace hotprims::classfile {
namespace {

// clang-format off
constexpr std::array<std::string_view, 202> kMnemonics{
    "nop", "aconst_null", "iconst_m1", "iconst_0", "iconst_1", "iconst_2", "iconst_3", "iconst_4",
    "iconst_5", "lconst_0", "lconst_1", "fconst_0", "fconst_1", "fconst_2", "dconst_0", "dconst_1",
    "bipush", "sipush", "ldc", "ldc_w", "ldc2_w", "iload", "lload", "fload", "dload", "aload",
    "iload_0", "iload_1", "iload_2", "iload_3", "lload_0", "lload_1", "lload_2", "lload_3",
    "fload_0", "fload_1", "fload_2", "fload_3", "dload_0", "dload_1", "dload_2", "dload_3",
    "aload_0", "aload_1", "aload_2", "aload_3", "iaload", "laload", "faload", "daload", "aaload",
    "baload", "caload", "saload", "istore", "lstore", "fstore", "dstore", "astore", "istore_0",
    "istore_1", "istore_2", "istore_3", "lstore_0", "lstore_1", "lstore_2", "lstore_3", "fstore_0",
    "fstore_1", "fstore_2", "fstore_3", "dstore_0", "dstore_1", "dstore_2", "dstore_3", "astore_0",
    "astore_1", "astore_2", "astore_3", "iastore", "lastore", "fastore", "dastore", "aastore",
    "bastore", "castore", "sastore", "pop", "pop2", "dup", "dup_x1", "dup_x2", "dup2", "dup2_x1",
    "dup2_x2", "swap", "iadd", "ladd", "fadd", "dadd", "isub", "lsub", "fsub", "dsub", "imul",
    "lmul", "fmul", "dmul", "idiv", "ldiv", "fdiv", "ddiv", "irem", "lrem", "frem", "drem", "ineg",
    "lneg", "fneg", "dneg", "ishl", "lshl", "ishr", "lshr", "iushr", "lushr", "iand", "land", "ior",
    "lor", "ixor", "lxor", "iinc", "i2l", "i2f", "i2d", "l2i", "l2f", "l2d", "f2i", "f2l", "f2d",
    "d2i", "d2l", "d2f", "i2b", "i2c", "i2s", "lcmp", "fcmpl", "fcmpg", "dcmpl", "dcmpg", "ifeq",
    "ifne", "iflt", "ifge", "ifgt", "ifle", "if_icmpeq", "if_icmpne", "if_icmplt", "if_icmpge",
    "if_icmpgt", "if_icmple", "if_acmpeq", "if_acmpne", "goto", "jsr", "ret", "tableswitch",
    "lookupswitch", "ireturn", "lreturn", "freturn", "dreturn", "areturn", "return", "getstatic",
    "putstatic", "getfield", "putfield", "invokevirtual", "invokespecial", "invokestatic",
    "invokeinterface", "invokedynamic", "new", "newarray", "anewarray", "arraylength", "athrow",
    "checkcast", "instanceof", "monitorenter", "monitorexit", "wide", "multianewarray", "ifnull",
    "ifnonnull", "goto_w", "jsr_w"};
// clang-format on

// A name that is no mnemonic does not compile.
consteval std::uint8_t op(std::string_view mnemonic) {
  std::uint8_t opcode = 0;
  while (kMnemonics[opcode] != mnemonic) ++opcode;
  return opcode;
}

constexpr auto kOperands = [] {
  std::array<Operands, kMnemonics.size()> table{};
  const auto set = [&table](std::size_t first, std::size_t last, Operands operands) {
    while (first <= last) table[first++] = operands;
  };
  set(op("bipush"), op("sipush"), Operands::kNumber);
  set(op("ldc"), op("ldc2_w"), Operands::kConstant);
  set(op("iload"), op("aload"), Operands::kSlot);
  set(op("istore"), op("astore"), Operands::kSlot);
  set(op("ifeq"), op("goto"), Operands::kBranch);
  set(op("getstatic"), op("anewarray"), Operands::kConstant);
  set(op("invokeinterface"), op("invokedynamic"), Operands::kConstantAndCount);
  set(op("checkcast"), op("instanceof"), Operands::kConstant);
  set(op("ifnull"), op("goto_w"), Operands::kBranch);
  table[op("iinc")] = Operands::kIncrement;
  table[op("jsr")] = table[op("jsr_w")] = Operands::kSubroutine;
  table[op("ret")] = Operands::kReturnSlot;
  table[op("tableswitch")] = Operands::kTableSwitch;
  table[op("lookupswitch")] = Operands::kLookupSwitch;
  table[op("newarray")] = Operands::kArrayType;
  table[op("multianewarray")] = Operands::kConstantAndCount;
  return table;
}();

Tags constants_of(std::uint8_t opcode) {
  if (opcode <= op("ldc2_w")) return kLoadable;
  if (opcode <= op("putfield")) return {Tag::kFieldref};
  if (opcode <= op("invokestatic")) return {Tag::kMethodref, Tag::kInterfaceMethodref};
  if (opcode == op("invokeinterface")) return {Tag::kInterfaceMethodref};
  if (opcode == op("invokedynamic")) return {Tag::kInvokeDynamic};
  return {Tag::kClass};
}

bool may_be_wide(Operands operands) {
  return operands == Operands::kSlot || operands == Operands::kReturnSlot ||
         operands == Operands::kIncrement;
}

std::int32_t read_signed(ByteReader& in, bool has_two_bytes) {
  if (has_two_bytes) return static_cast<std::int16_t>(in.u2());
  return static_cast<std::int8_t>(in.u1());
}

}  // namespace

std::optional<Instruction> InstructionReader::next() {
  if (in_.at_end() || in_.ran_out()) return std::nullopt;
  Instruction instruction;
  instruction.address = in_.offset() - code_.offset;
  std::uint8_t opcode = in_.u1();
  instruction.is_wide = opcode == op("wide");
  if (instruction.is_wide) opcode = in_.u1();
  if (opcode >= kMnemonics.size()) {
    fail(instruction, "there is no opcode ", opcode);
  } else if (instruction.is_wide && !may_be_wide(kOperands[opcode])) {
    fail(instruction, kMnemonics[opcode], " cannot be wide");
  } else {
    instruction.mnemonic = kMnemonics[opcode];
    instruction.operands = kOperands[opcode];
    read_operands(instruction, opcode);
  }
  if (in_.ran_out()) return std::nullopt;
  return instruction;
}

void InstructionReader::read_operands(Instruction& instruction, std::uint8_t opcode) {
  switch (instruction.operands) {
    case Operands::kNone:
      return;
    case Operands::kNumber:
      instruction.first = read_signed(in_, opcode == op("sipush"));
      return;
    case Operands::kSlot:
    case Operands::kReturnSlot:
    case Operands::kIncrement:
      instruction.first = instruction.is_wide ? in_.u2() : in_.u1();
      if (opcode == op("iinc")) instruction.second = read_signed(in_, instruction.is_wide);
      return;
    case Operands::kBranch:
    case Operands::kSubroutine:
      instruction.first =
          target(instruction, opcode >= op("goto_w") ? s4() : read_signed(in_, true));
      return;
    case Operands::kConstant:
    case Operands::kConstantAndCount:
      return read_constant(instruction, opcode);
    case Operands::kArrayType:
      instruction.first = in_.u1();
      if (instruction.first < 4 || instruction.first > 11) {
        fail(instruction, "newarray has the unknown type ", instruction.first);
      }
      return;
    case Operands::kTableSwitch:
    case Operands::kLookupSwitch:
      return read_switch(instruction);
  }
}

void InstructionReader::read_constant(Instruction& instruction, std::uint8_t opcode) {
  const std::size_t start = in_.offset();
  instruction.first =
      in_.checked(opcode == op("ldc") ? in_.u1() : in_.u2(), constants_of(opcode), start);
  if (opcode == op("invokedynamic")) {
    in_.u2();
  } else if (instruction.operands == Operands::kConstantAndCount) {
    instruction.second = in_.u1();
    if (opcode == op("invokeinterface")) in_.u1();
  }
}

void InstructionReader::read_switch(Instruction& instruction) {
  in_.take(3 - instruction.address % 4);
  instruction.first = target(instruction, s4());
  const bool is_table = instruction.operands == Operands::kTableSwitch;
  const std::int64_t low = is_table ? s4() : 1;
  const std::int64_t count = s4() - low + 1;
  if (count < (is_table ? 1 : 0)) return fail(instruction, "a switch has ", count, " cases");
  for (std::int64_t i = 0; i < count && !in_.ran_out(); ++i) {
    const std::int32_t key = is_table ? static_cast<std::int32_t>(low + i) : s4();
    instruction.cases.push_back({key, target(instruction, s4())});
  }
}

std::int64_t InstructionReader::target(const Instruction& instruction, std::int32_t distance) {
  const std::int64_t address = static_cast<std::int64_t>(instruction.address) + distance;
  if (address < 0 || address > std::ssize(code_.instructions)) {
    fail(instruction, instruction.mnemonic, " leads to ", address, ", outside the code");
  }
  return address;
}

}  // namespace hotprims::classfile
