#include <array>

#include "tools/classfile/modified_utf8.hpp"
#include "tools/classfile/signature.hpp"
#include "tools/javap/listing/page.hpp"

// javap gives each annotation twice: on one line with indexes, and then with their values.
namespace hotprims::javap {
namespace {

using classfile::ElementValue;
using classfile::TypeAnnotation;

// Whether a value has the tag in front, which an attribute's own annotations do not.
enum class Form { kTagged, kBare };

// NOLINTBEGIN(misc-no-recursion): kDeepestAnnotation bounds it.
void put_indexes(Lines& out, const ElementValue& value, Form form = Form::kTagged) {
  if (form == Form::kTagged) out << value.tag;
  if (value.tag != '[') out << '#' << value.first;
  if (value.tag == 'e') out << ".#" << value.second;
  if (value.tag == '@') out << '(';
  std::string_view separator;
  for (const ElementValue& part : value.parts) {
    out << std::exchange(separator, ",");
    if (value.tag == '@') out << '#' << part.name << '=';
    put_indexes(out, part);
  }
  if (value.tag == '@') out << ')';
  if (value.tag == '[') out << ']';
}

void put_resolved(Page& page, const ElementValue& value);

void put_annotation(Page& page, const ElementValue& annotation) {
  Lines& out = page.out;
  if (out.is_full()) return;
  const auto type = classfile::parse_type_signature(page.pool.text(annotation.first));
  if (!type) page.object(type.error().message);
  out << (type ? std::string_view(type.value()) : "???");
  if (annotation.parts.empty()) return;
  out << "(\n";
  for (const ElementValue& element : annotation.parts) {
    const Lines::Indent indent(out);
    put_value(page, element.name);
    out << '=';
    put_resolved(page, element);
    out << '\n';
  }
  out << ')';
}

void put_resolved(Page& page, const ElementValue& value) {
  Lines& out = page.out;
  const auto put_between = [&](std::string_view before, std::string_view after) {
    out << before;
    put_value(page, value.first);
    out << after;
  };
  const std::int32_t number = page.pool[value.first].as_int();
  std::string text;
  switch (value.tag) {
    case 'B':
      return put_between("(byte) ", "");
    case 'S':
      return put_between("(short) ", "");
    case 's':
      return put_between("\"", "\"");
    case 'c':
      return put_between("class ", "");
    case 'e':
      put_between("", ".");
      return put_value(page, value.second);
    case 'C':
      classfile::append_unit(text, static_cast<char16_t>(number));
      out << '\'' << text << '\'';
      return;
    case 'Z':
      text = number == 0 ? "false" : "true";
      out << (number == 0 || number == 1 ? text : concat("#", value.first));
      return;
    case '@':
      out << '@';
      return put_annotation(page, value);
    case '[':
      out << '[';
      for (const ElementValue& part : value.parts) {
        if (&part != value.parts.data()) out << ',';
        put_resolved(page, part);
      }
      out << ']';
      return;
    default:
      return put_value(page, value.first);
  }
}
// NOLINTEND(misc-no-recursion)

// Ends the line of indexes, and gives the values below it.
void put_annotation_below(Page& page, const ElementValue& annotation) {
  const Lines::Indent indent(page.out << '\n');
  put_annotation(page, annotation);
  page.out << '\n';
}

void put_target(Lines& out, const TypeAnnotation& annotation) {
  const TypeAnnotation::Target& target = *annotation.target;
  out << target.name;
  for (std::size_t i = 0; i < target.fields.size() && target.fields[i].size > 0; ++i) {
    out << ", " << target.fields[i].name << '=' << annotation.numbers[i];
  }
  std::string_view separator = ", {";
  for (const auto& [start, length, slot] : annotation.ranges) {
    out << std::exchange(separator, "; ") << "start_pc=" << start << ", length=" << length
        << ", index=" << slot;
  }
  if (target.has_ranges) out << (annotation.ranges.empty() ? ", lvarOffset is Null!" : "}");
}

void put_path(Lines& out, const std::vector<TypeAnnotation::Step>& path) {
  static constexpr std::array<std::string_view, 4> kKinds{"ARRAY", "INNER_TYPE", "WILDCARD",
                                                          "TYPE_ARGUMENT"};
  std::string_view separator = ", location=[";
  for (const auto& [kind, argument] : path) {
    out << std::exchange(separator, ", ") << kKinds[kind];
    if (kind == kKinds.size() - 1) out << '(' << argument << ')';
  }
  if (!path.empty()) out << ']';
}

}  // namespace

void put_annotations(Page& page, const classfile::Annotations& annotations) {
  for (std::size_t i = 0; i < annotations.size(); ++i) {
    put_indexes(page.out << i << ": ", annotations[i], Form::kBare);
    put_annotation_below(page, annotations[i]);
  }
}

void put_parameter_annotations(Page& page, const std::vector<classfile::Annotations>& parameters) {
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Lines::Indent indent(page.out << "parameter " << i << ":\n");
    put_annotations(page, parameters[i]);
  }
}

void put_type_annotations(Page& page, const std::vector<TypeAnnotation>& annotations) {
  for (std::size_t i = 0; i < annotations.size(); ++i) {
    put_indexes(page.out << i << ": ", annotations[i].annotation, Form::kBare);
    put_target(page.out << ": ", annotations[i]);
    put_path(page.out, annotations[i].path);
    put_annotation_below(page, annotations[i].annotation);
  }
}

void put_annotation_default(Page& page, const ElementValue& value) {
  put_indexes(page.out << "default_value: ", value);
  const Lines::Indent indent(page.out << '\n');
  put_resolved(page, value);
  page.out << '\n';
}

}  // namespace hotprims::javap
