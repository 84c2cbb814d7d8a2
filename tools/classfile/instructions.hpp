#pragma once

#include <vector>

#include "tools/classfile/decoder.hpp"

// Bytecode (JVMS §6.5).
namespace hotprims::classfile {

// What an instruction's operands mean.
enum class Operands : std::uint8_t {
  kNone,
  kNumber,            // first
  kIncrement,         // the slot first, and the amount second
  kSlot,              // first
  kReturnSlot,        // of ret: first
  kBranch,            // the target first
  kSubroutine,        // of jsr: the target first
  kConstant,          // the index first
  kConstantAndCount,  // the index first, and a count of arguments or dimensions second
  kArrayType,         // first, from 4 to 11
  kTableSwitch,       // the default target first, and the cases
  kLookupSwitch,
};

struct Instruction {
  struct Case {
    std::int32_t key;
    std::int64_t target;
  };

  std::size_t address = 0;
  std::string_view mnemonic;
  bool is_wide = false;  // if it follows the prefix `wide`
  Operands operands = Operands::kNone;
  std::int64_t first = 0;  // Targets are addresses within the code, not distances.
  std::int32_t second = 0;
  std::vector<Case> cases;
};

class InstructionReader {
 public:
  InstructionReader(const ConstantPool& pool, const Code& code)
      : in_(pool, ByteReader(code.instructions, code.offset)), code_(code) {}

  // Empty at the end of the code, and at a fault.
  std::optional<Instruction> next();

  [[nodiscard]] Result<void> outcome() const { return in_.outcome("the last instruction"); }

 private:
  void read_operands(Instruction& instruction, std::uint8_t opcode);
  void read_constant(Instruction& instruction, std::uint8_t opcode);
  void read_switch(Instruction& instruction);
  std::int64_t target(const Instruction& instruction, std::int32_t distance);
  std::int32_t s4() { return static_cast<std::int32_t>(in_.u4()); }

  template <typename... Parts>
  void fail(const Instruction& instruction, const Parts&... cause) {
    in_.fail(error_at(code_.offset + instruction.address, cause...));
  }

  Decoder in_;
  const Code& code_;
};

}  // namespace hotprims::classfile
