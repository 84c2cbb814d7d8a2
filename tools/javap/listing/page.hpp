#pragma once

#include <optional>
#include <span>

#include "tools/classfile/annotations.hpp"
#include "tools/classfile/attributes.hpp"
#include "tools/javap/listing/lines.hpp"
#include "tools/javap/listing/listing.hpp"

// What the files of this folder share.
namespace hotprims::javap {

using classfile::Attribute;
using classfile::Index;
using classfile::Member;
using classfile::Tag;

// One class's listing, while it is being written.
struct Page {
  const classfile::ClassFile& file;
  const classfile::ConstantPool& pool;
  std::string_view file_name;
  const Style& style;
  Lines out;
  bool has_errors = false;

  // Reports something that the VM lets pass and javap does not, in javap's words.
  void object(std::string_view message) {
    out.interject(concat("Error: ", message));
    has_errors = true;
  }

  // Reports that the file is corrupt.
  void report(const Error& fault) { object(concat(file_name, ": ", fault.message)); }

  // Empty if it is corrupt, which is then reported.
  template <typename Read>
  auto decode(const Attribute& attribute, Read read) {
    auto result = classfile::decode(pool, attribute, read);
    if (!result) report(result.error());
    return result ? std::optional(std::move(result).value()) : std::nullopt;
  }

  // The first attribute of that name. Empty if there is none, or it is corrupt.
  template <typename Read>
  auto decode(const std::vector<Attribute>& among, std::string_view name, Read read) {
    const Attribute* const attribute = file.find_attribute(among, name);
    return attribute != nullptr ? decode(*attribute, read) : std::nullopt;
  }
};

// constants.cpp

// A constant's value: java/lang/Object."<init>":()V
void put_value(Page& page, Index index);
// The same after its kind, and without the class if that is this one: Method "<init>":()V
void put_constant(Page& page, Index index);
// A line with the index, and the value as a comment.
void put_index_line(Page& page, Index index, std::string_view before_value = "");
// A class's or package's name, with dots.
void put_dotted(Page& page, Index index);
void put_dotted(Page& page, std::span<const Index> indexes, std::string_view separator);
void put_constant_pool(Page& page);

// flags.cpp

enum class Holder { kClass, kField, kMethod, kInnerClass };

bool is_shown(const Style& style, std::uint16_t access);
// The keywords, each followed by a space.
void put_modifiers(Page& page, Holder holder, std::uint16_t access);
void put_flags_line(Page& page, Holder holder, std::uint16_t access);

// declarations.cpp

// The type of a field or a record component.
void put_variable_type(Page& page, Index descriptor, const std::vector<Attribute>& attributes);

// attributes.cpp

// Says which of the attributes that hold others may be there.
enum class Level { kTop, kCode, kRecordComponent };

void put_attribute(Page& page, const Attribute& attribute, Level level);
void put_attributes(Page& page, const std::vector<Attribute>& attributes, Level level);

// code.cpp

void put_code(Page& page, const Member& method, const Attribute& attribute);
void put_line_numbers(Page& page, const std::vector<classfile::LineNumber>& lines);
void put_local_variables(Page& page, const std::vector<classfile::LocalVariable>& variables);
void put_character_ranges(Page& page, const std::vector<classfile::CharacterRange>& ranges);
void put_stack_map(Page& page, const std::vector<classfile::Frame>& frames);

// module.cpp

void put_directives(Page& page, const classfile::Module& module);
void put_module(Page& page, const classfile::Module& module);
void put_module_hashes(Page& page, const classfile::ModuleHashes& hashes);
void put_module_packages(Page& page, const std::vector<Index>& packages);
void put_module_resolution(Page& page, std::uint16_t flags);
void put_module_target(Page& page, Index platform);

// annotations.cpp

void put_annotations(Page& page, const classfile::Annotations& annotations);
void put_parameter_annotations(Page& page, const std::vector<classfile::Annotations>& parameters);
void put_type_annotations(Page& page, const std::vector<classfile::TypeAnnotation>& annotations);
void put_annotation_default(Page& page, const classfile::ElementValue& value);

}  // namespace hotprims::javap
