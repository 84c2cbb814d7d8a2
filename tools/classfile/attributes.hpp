#pragma once

#include <vector>

#include "tools/classfile/decoder.hpp"

// The contents of the standard attributes (JVMS §4.7), and of those that the JDK's tools add. Each
// read_ function is for decode(), and has checked every index that it returns. Annotations are in
// annotations.hpp.
namespace hotprims::classfile {

// Signature, SourceFile, ModuleTarget, SourceID and CompilationID.
Index read_utf8(Decoder& in);
// NestHost and ModuleMainClass.
Index read_class(Decoder& in);
// Exceptions, NestMembers and PermittedSubclasses.
std::vector<Index> read_classes(Decoder& in);
// ModulePackages.
std::vector<Index> read_packages(Decoder& in);
Index read_constant_value(Decoder& in);

struct InnerClass {
  Index inner, outer, name;  // The last two may be zero.
  std::uint16_t access;
};
std::vector<InnerClass> read_inner_classes(Decoder& in);

struct EnclosingMethod {
  Index owner, method;  // The method may be zero.
};
EnclosingMethod read_enclosing_method(Decoder& in);

struct BootstrapMethod {
  Index handle;
  std::vector<Index> arguments;
};
std::vector<BootstrapMethod> read_bootstrap_methods(Decoder& in);

struct RecordComponent {
  Index name, descriptor;
  std::vector<Attribute> attributes;
};
std::vector<RecordComponent> read_record(Decoder& in);

struct Parameter {
  Index name;  // It may be zero.
  std::uint16_t access;
};
std::vector<Parameter> read_method_parameters(Decoder& in);

struct LineNumber {
  std::uint16_t start, line;
};
std::vector<LineNumber> read_line_numbers(Decoder& in);

// LocalVariableTable and LocalVariableTypeTable.
struct LocalVariable {
  std::uint16_t start, length;
  Index name, type;
  std::uint16_t slot;
};
std::vector<LocalVariable> read_local_variables(Decoder& in);

// Written by javac -Xjcov. A position has the line above its lowest ten bits.
struct CharacterRange {
  std::uint16_t start, end;
  std::uint32_t first_position, last_position;
  std::uint16_t flags;
};
std::vector<CharacterRange> read_character_ranges(Decoder& in);

struct VerificationType {
  static constexpr std::uint8_t kObject = 7;
  static constexpr std::uint8_t kUninitialized = 8;

  std::uint8_t tag;
  std::uint16_t value;  // the class of a kObject, or the offset of a kUninitialized's `new`
};

struct Frame {
  enum class Kind { kSame, kOneItem, kOneItemExtended, kChop, kSameExtended, kAppend, kFull };

  std::uint8_t type = 0;
  Kind kind = Kind::kSame;
  std::uint16_t offset_delta = 0;
  std::vector<VerificationType> locals, stack;  // only those that the frame spells out
};
std::vector<Frame> read_stack_map(Decoder& in);

struct Module {
  struct Reference {
    Index name;
    std::uint16_t flags;
    Index version;  // It may be zero.
  };
  struct Package {
    Index name;
    std::uint16_t flags;
    std::vector<Index> to;
  };
  struct Service {
    Index type;
    std::vector<Index> providers;
  };

  Reference self;
  std::vector<Reference> required;
  std::vector<Package> exports, opens;
  std::vector<Index> uses;
  std::vector<Service> provides;
};
Module read_module(Decoder& in);

struct ModuleHashes {
  struct Hash {
    Index module;
    ByteView bytes;
  };

  Index algorithm;
  std::vector<Hash> hashes;
};
ModuleHashes read_module_hashes(Decoder& in);

}  // namespace hotprims::classfile
