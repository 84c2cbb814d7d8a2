#include <array>
#include <utility>

#include "tools/classfile/instructions.hpp"
#include "tools/classfile/signature.hpp"
#include "tools/javap/listing/java_text.hpp"
#include "tools/javap/listing/page.hpp"

// The Code attribute, and those within it.
namespace hotprims::javap {
namespace {

using classfile::Instruction;
using classfile::Operands;
using classfile::VerificationType;

void put_switch(Lines& out, const Instruction& instruction) {
  const auto& cases = instruction.cases;
  if (instruction.operands == Operands::kTableSwitch) {
    out << "{ // " << cases.front().key << " to " << cases.back().key << '\n';
  } else {
    out << "{ // " << cases.size() << '\n';
  }
  const Lines::Indent indent(out, 3);
  for (const auto& [key, target] : cases) out << Padded{key, 12} << ": " << target << '\n';
  out << "     default: " << instruction.first << "\n}";
}

void put_operands(Page& page, const Instruction& instruction) {
  static constexpr std::array<std::string_view, 8> kArrayTypes{
      "boolean", "char", "float", "double", "byte", "short", "int", "long"};
  Lines& out = page.out;
  switch (instruction.operands) {
    case Operands::kNone:
    case Operands::kReturnSlot:  // JDK 25 leaves out the operands of jsr and ret.
    case Operands::kSubroutine:
      break;
    case Operands::kNumber:
    case Operands::kSlot:
    case Operands::kBranch:
      out << instruction.first;
      break;
    case Operands::kIncrement:
      out << instruction.first << ", " << instruction.second;
      break;
    case Operands::kConstant:
    case Operands::kConstantAndCount:
      out << '#' << instruction.first;
      if (instruction.operands == Operands::kConstantAndCount) out << ",  " << instruction.second;
      out << kComment;
      return put_constant(page, static_cast<Index>(instruction.first));
    case Operands::kArrayType:
      out << ' ' << kArrayTypes[static_cast<std::size_t>(instruction.first - 4)];
      break;
    case Operands::kTableSwitch:
    case Operands::kLookupSwitch:
      return put_switch(out, instruction);
  }
}

void put_instructions(Page& page, const classfile::Code& code) {
  constexpr std::size_t kMnemonicWidth = 13;
  classfile::InstructionReader reader(page.pool, code);
  while (const auto instruction = reader.next()) {
    const std::string_view suffix = instruction->is_wide ? "_w" : "";
    page.out << Padded{static_cast<std::int64_t>(instruction->address), 4} << ": "
             << instruction->mnemonic << suffix;
    if (instruction->operands != Operands::kNone) {
      page.out.pad(instruction->mnemonic, kMnemonicWidth - suffix.size()) << ' ';
      put_operands(page, *instruction);
    }
    page.out << '\n';
  }
  if (const auto outcome = reader.outcome(); !outcome) page.report(outcome.error());
}

void put_handlers(Page& page, const classfile::Code& code) {
  if (code.handlers.empty()) return;
  Lines& out = page.out;
  out << "Exception table:\n";
  const Lines::Indent indent(out);
  out << " from    to  target type\n";
  std::size_t offset = code.offset + code.instructions.size();  // of each catch type in turn
  for (const auto& [start, end, target, type] : code.handlers) {
    offset += 8;
    out << Padded{start, 6} << Padded{end, 6} << Padded{target, 6};
    out << (type == 0 ? "   any" : "   Class ");
    if (page.pool[type].tag == Tag::kClass) {
      put_value(page, type);
    } else if (type != 0) {
      page.report(wrong_constant(page.pool, type, {Tag::kClass}, offset));
    }
    out << '\n';
  }
}

void put_sizes(Page& page, const Member& method, const classfile::Code& code) {
  const auto type = classfile::parse_method_descriptor(page.pool.text(method.descriptor));
  if (!type) return page.report(classfile::error_at(method.offset + 4, type.error().message));
  const std::size_t receivers = (method.access & classfile::kStatic) != 0 ? 0 : 1;
  page.out << "stack=" << code.max_stack << ", locals=" << code.max_locals
           << ", args_size=" << type.value().parameters.size() + receivers << '\n';
}

void put_types(Page& page, std::string_view title, const std::vector<VerificationType>& types) {
  static constexpr std::array<std::string_view, 7> kNames{"top",  "int",  "float", "double",
                                                          "long", "null", "this"};
  page.out << title << " = [";
  std::string_view separator = " ";
  for (const auto& [tag, value] : types) {
    page.out << std::exchange(separator, ", ");
    if (tag == VerificationType::kObject) {
      put_constant(page, value);
    } else if (tag == VerificationType::kUninitialized) {
      page.out << "uninitialized " << value;
    } else {
      page.out << kNames[tag];
    }
  }
  page.out << (types.empty() ? "]\n" : " ]\n");
}

}  // namespace

void put_code(Page& page, const Member& method, const Attribute& attribute) {
  if (page.out.is_full()) return;
  const auto read = classfile::Code::read(attribute);
  if (!read) return page.report(read.error());
  const classfile::Code& code = read.value();
  page.out << "Code:\n";
  const Lines::Indent indent(page.out);
  if (page.style.verbose) put_sizes(page, method, code);
  put_instructions(page, code);
  put_handlers(page, code);
  if (page.style.verbose) return put_attributes(page, code.attributes, Level::kCode);
  if (!page.style.lines) return;
  for (const std::string_view name : {"LineNumberTable", "LocalVariableTable"}) {
    const Attribute* const table = page.file.find_attribute(code.attributes, name);
    if (table != nullptr) put_attribute(page, *table, Level::kCode);
  }
}

void put_line_numbers(Page& page, const std::vector<classfile::LineNumber>& lines) {
  for (const auto& [start, line] : lines) page.out << "line " << line << ": " << start << '\n';
}

void put_local_variables(Page& page, const std::vector<classfile::LocalVariable>& variables) {
  Lines& out = page.out;
  out << "Start  Length  Slot  Name   Signature\n";
  for (const auto& [start, length, name, type, slot] : variables) {
    if (out.is_full()) return;
    const std::string text = escaped(page.pool.text(name));
    out << Padded{start, 5} << Padded{length, 8} << Padded{slot, 6} << ' ';
    out.pad(text, 5) << text << "   " << escaped(page.pool.text(type)) << '\n';
  }
}

void put_character_ranges(Page& page, const std::vector<classfile::CharacterRange>& ranges) {
  static constexpr std::array<std::string_view, 9> kFlags{
      "statement", "block",  "assignment",  "flow-controller", "flow-target",
      "invoke",    "create", "branch-true", "branch-false"};
  Lines& out = page.out;
  for (const auto& [start, end, first, last, flags] : ranges) {
    out << "    " << Padded{start, 2} << ", " << Padded{end, 2} << ", " << Hex{first, 6, ' '}
        << ", " << Hex{last, 6, ' '} << ", " << Hex{flags, 4, ' '};
    out << kComment << Padded{start, 2} << ", " << Padded{end, 2};
    for (const std::uint32_t position : {first, last}) {
      const std::uint32_t column = position & 0x3FFU;
      out << ", " << Padded{static_cast<std::int32_t>(position) >> 10, 4}
          << (column < 10 ? ":0" : ":") << column;
    }
    for (std::size_t bit = 0; bit < kFlags.size(); ++bit) {
      if ((flags >> bit & 1) != 0) out << ", " << kFlags[bit];
    }
    out << '\n';
  }
}

void put_stack_map(Page& page, const std::vector<classfile::Frame>& frames) {
  using Kind = classfile::Frame::Kind;
  static constexpr std::array<std::string_view, 7> kKinds{
      "same",      "same_locals_1_stack_item", "same_locals_1_stack_item_frame_extended",
      "chop",      "same_frame_extended",      "append",
      "full_frame"};
  Lines& out = page.out;
  const Lines::Indent all(out << " number_of_entries = " << frames.size() << '\n');
  for (const auto& [type, kind, offset_delta, locals, stack] : frames) {
    out << "frame_type = " << type << " /* " << kKinds[static_cast<std::size_t>(kind)] << " */\n";
    const Lines::Indent indent(out);
    if (kind > Kind::kOneItem) out << "offset_delta = " << offset_delta << '\n';
    if (kind == Kind::kFull || !locals.empty()) put_types(page, "locals", locals);
    if (kind == Kind::kFull || !stack.empty()) put_types(page, "stack", stack);
  }
}

}  // namespace hotprims::javap
