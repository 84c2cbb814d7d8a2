#include "tools/classfile/annotations.hpp"

#include <algorithm>

#include "tools/classfile/attributes.hpp"

namespace hotprims::classfile {
namespace {

using Target = TypeAnnotation::Target;

constexpr Target::Field kParameter{"param_index", 1};
constexpr Target::Field kBound{"bound_index", 1};
constexpr Target::Field kType{"type_index", 2};
constexpr Target::Field kTypeArgument{"type_index", 1};
constexpr Target::Field kOffset{"offset", 2};
constexpr Target::Field kHandler{"exception_index", 2};

// JVMS tables 4.7.20-A and B, with the names of java.lang.classfile.
constexpr std::array<Target, 22> kTargets{{
    {0x00, "CLASS_TYPE_PARAMETER", {kParameter}},
    {0x01, "METHOD_TYPE_PARAMETER", {kParameter}},
    {0x10, "CLASS_EXTENDS", {kType}},
    {0x11, "CLASS_TYPE_PARAMETER_BOUND", {kParameter, kBound}},
    {0x12, "METHOD_TYPE_PARAMETER_BOUND", {kParameter, kBound}},
    {0x13, "FIELD", {}},
    {0x14, "METHOD_RETURN", {}},
    {0x15, "METHOD_RECEIVER", {}},
    {0x16, "METHOD_FORMAL_PARAMETER", {kParameter}},
    {0x17, "THROWS", {kType}},
    {0x40, "LOCAL_VARIABLE", {}, true},
    {0x41, "RESOURCE_VARIABLE", {}, true},
    {0x42, "EXCEPTION_PARAMETER", {kHandler}},
    {0x43, "INSTANCEOF", {kOffset}},
    {0x44, "NEW", {kOffset}},
    {0x45, "CONSTRUCTOR_REFERENCE", {kOffset}},
    {0x46, "METHOD_REFERENCE", {kOffset}},
    {0x47, "CAST", {kOffset, kTypeArgument}},
    {0x48, "CONSTRUCTOR_INVOCATION_TYPE_ARGUMENT", {kOffset, kTypeArgument}},
    {0x49, "METHOD_INVOCATION_TYPE_ARGUMENT", {kOffset, kTypeArgument}},
    {0x4A, "CONSTRUCTOR_REFERENCE_TYPE_ARGUMENT", {kOffset, kTypeArgument}},
    {0x4B, "METHOD_REFERENCE_TYPE_ARGUMENT", {kOffset, kTypeArgument}},
}};

// What the first index of a value leads to. kUnusable for a tag that there is not.
Tag constant_of(char tag) {
  if (std::string_view("BCISZ").contains(tag)) return Tag::kInteger;
  if (std::string_view("sec@").contains(tag)) return Tag::kUtf8;
  if (tag == 'D') return Tag::kDouble;
  if (tag == 'F') return Tag::kFloat;
  return tag == 'J' ? Tag::kLong : Tag::kUnusable;
}

// Reads what follows the tag.
// NOLINTNEXTLINE(misc-no-recursion): kDeepestAnnotation bounds it.
void read_value(Decoder& in, ElementValue& value, int depth) {
  if (depth > kDeepestAnnotation) {
    return in.fail(
        error_at(in.offset(), "annotations are nested more than ", kDeepestAnnotation, " deep"));
  }
  if (value.tag != '[') {
    const Tag constant = constant_of(value.tag);
    if (constant == Tag::kUnusable) {
      return in.fail(error_at(in.offset() - 1, "an annotation's value has the unknown tag ",
                              static_cast<std::uint8_t>(value.tag)));
    }
    value.first = in.index({constant});
  }
  if (value.tag == 'e') value.second = read_utf8(in);
  if (value.tag != '[' && value.tag != '@') return;
  for (unsigned left = in.u2(); left > 0 && !in.ran_out(); --left) {
    ElementValue& part = value.parts.emplace_back();
    if (value.tag == '@') part.name = read_utf8(in);
    part.tag = static_cast<char>(in.u1());
    read_value(in, part, depth + 1);
  }
}

ElementValue read_tagged(Decoder& in, char tag) {
  ElementValue value;
  value.tag = tag;
  read_value(in, value, 0);
  return value;
}

ElementValue read_annotation(Decoder& in) { return read_tagged(in, '@'); }

TypeAnnotation::Step read_step(Decoder& in) {
  constexpr std::uint8_t kLastKind = 3;
  const std::size_t start = in.offset();
  const TypeAnnotation::Step step{in.u1(), in.u1()};
  if (step.kind > kLastKind) {
    in.fail(error_at(start, "a type path has the unknown kind ", step.kind));
  }
  return step;
}

TypeAnnotation read_type_annotation(Decoder& in) {
  TypeAnnotation result;
  const std::size_t start = in.offset();
  const std::uint8_t type = in.u1();
  const auto* const target =
      std::ranges::find_if(kTargets, [type](const Target& row) { return row.type == type; });
  if (target == kTargets.end()) {
    in.fail(error_at(start, "a type annotation has the unknown target ", type));
    return result;
  }
  result.target = target;
  for (std::size_t i = 0; i < target->fields.size() && target->fields[i].size > 0; ++i) {
    result.numbers[i] = target->fields[i].size == 1 ? in.u1() : in.u2();
  }
  if (target->has_ranges) {
    result.ranges =
        in.list([](Decoder& row) { return TypeAnnotation::Range{row.u2(), row.u2(), row.u2()}; });
  }
  const std::size_t steps = in.u1();
  result.path = read_items(in, steps, read_step);
  result.annotation = read_annotation(in);
  return result;
}

}  // namespace

Annotations read_annotations(Decoder& in) { return in.list(read_annotation); }

std::vector<Annotations> read_parameter_annotations(Decoder& in) {
  const std::size_t count = in.u1();
  return read_items(in, count, read_annotations);
}

ElementValue read_annotation_default(Decoder& in) {
  return read_tagged(in, static_cast<char>(in.u1()));
}

std::vector<TypeAnnotation> read_type_annotations(Decoder& in) {
  return in.list(read_type_annotation);
}

}  // namespace hotprims::classfile
