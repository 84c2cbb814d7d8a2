#include <algorithm>
#include <array>

#include "tools/classfile/modified_utf8.hpp"
#include "tools/javap/listing/java_text.hpp"
#include "tools/javap/listing/page.hpp"

// The table of all attributes, and those that have no file of their own.
namespace hotprims::javap {
namespace {

namespace cf = classfile;

cf::ByteView read_rest(cf::Decoder& in) { return in.take(in.left()); }
std::uint16_t read_flags(cf::Decoder& in) { return in.u2(); }

void put_true(Page& page, cf::ByteView /*nothing*/) { page.out << " true\n"; }

void put_constant_line(Page& page, Index index) {
  page.out << ' ';
  put_constant(page, index);
  page.out << '\n';
}

void put_source_file(Page& page, Index name) {
  page.out << " \"" << page.pool.text(name) << "\"\n";
}

void put_signature(Page& page, Index signature) {
  page.out << " #" << signature << kComment << page.pool.text(signature) << '\n';
}

void put_main_class(Page& page, Index type) {
  page.out << " #" << type << kComment;
  put_dotted(page, type);
  page.out << '\n';
}

void put_enclosing_method(Page& page, cf::EnclosingMethod enclosing) {
  page.out << " #" << enclosing.owner << ".#" << enclosing.method << kComment;
  put_dotted(page, enclosing.owner);
  if (enclosing.method != 0) page.out << '.' << page.pool.text(page.pool[enclosing.method].first());
  page.out << '\n';
}

void put_exceptions(Page& page, const std::vector<Index>& types) {
  page.out << "throws ";
  put_dotted(page, types, ", ");
  page.out << '\n';
}

void put_classes(Page& page, const std::vector<Index>& types) {
  for (const Index type : types) {
    put_value(page, type);
    page.out << '\n';
  }
}

void put_bootstrap_methods(Page& page, const std::vector<cf::BootstrapMethod>& methods) {
  Lines& out = page.out;
  const auto put_line = [&](Index index) {
    out << '#' << index << ' ';
    put_value(page, index);
    out << '\n';
  };
  for (std::size_t i = 0; i < methods.size(); ++i) {
    out << i << ": ";
    put_line(methods[i].handle);
    const Lines::Indent indent(out << "  Method arguments:\n", 2);
    for (const Index argument : methods[i].arguments) put_line(argument);
  }
}

void put_inner_classes(Page& page, const std::vector<cf::InnerClass>& classes) {
  Lines& out = page.out;
  std::string_view title = "InnerClasses:\n";
  for (const auto& [inner, outer, name, access] : classes) {
    if (!is_shown(page.style, access)) continue;
    const Lines::Indent indent(out << std::exchange(title, ""));
    put_modifiers(page, Holder::kInnerClass, access);
    if (name != 0) out << '#' << name << "= ";
    out << '#' << inner;
    if (outer != 0) out << " of #" << outer;
    out << ';' << kComment;
    if (name != 0) out << page.pool.text(name) << '=';
    put_constant(page, inner);
    if (outer != 0) {
      out << " of ";
      put_constant(page, outer);
    }
    out << '\n';
  }
}

void put_method_parameters(Page& page, const std::vector<cf::Parameter>& parameters) {
  constexpr std::size_t kNameWidth = 31;
  constexpr std::uint16_t kMandated = 0x8000;
  Lines& out = page.out;
  (out << "Name").pad("Name", kNameWidth) << "Flags\n";
  for (const auto& [name, access] : parameters) {
    if (out.is_full()) return;
    const std::string text = name != 0 ? escaped(page.pool.text(name)) : "<no name>";
    (out << text).pad(text, kNameWidth);
    if ((access & cf::kFinal) != 0) out << "final ";
    if ((access & kMandated) != 0) out << "mandated ";
    if ((access & cf::kSynthetic) != 0) out << "synthetic";
    out << '\n';
  }
}

void put_record(Page& page, const std::vector<cf::RecordComponent>& components) {
  for (const auto& [name, descriptor, attributes] : components) {
    if (page.out.is_full()) return;
    put_variable_type(page, descriptor, attributes);
    const Lines::Indent indent(page.out << ' ' << page.pool.text(name) << ";\n");
    page.out << "descriptor: " << page.pool.text(descriptor) << '\n';
    put_attributes(page, attributes, Level::kRecordComponent);
    page.out << '\n';
  }
}

// Each run of line ends counts as one, and a run at the end as none.
void put_debug_extension(Page& page, cf::ByteView bytes) {
  constexpr std::string_view kLineEnds = "\r\n";
  const std::string text = cf::from_utf8(cf::as_text(bytes));
  if (text.empty()) page.out << '\n';
  std::string_view rest(text.data(), text.find_last_not_of(kLineEnds) + 1);
  while (!rest.empty()) {
    const std::string_view line = rest.substr(0, rest.find_first_of(kLineEnds));
    page.out << line << '\n';
    rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(kLineEnds, line.size())));
  }
}

void put_unknown(Page& page, std::string_view name, cf::ByteView bytes) {
  Lines& out = page.out;
  out << "  " << name << ": length = 0x" << hex(bytes.size(), 1, Letters::kUpper)
      << " (unknown attribute)\n  ";
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    out << ' ' << hex(bytes[i], 2, Letters::kUpper);
    if (i % 16 == 15) out << "\n  ";
  }
  out << '\n';
}

// How an attribute's name stands to what is put for it.
enum class Layout {
  kBlock,  // on a line of its own, and the rest indented below
  kLine,   // at the start of the first line
  kNoName,
};

template <auto kRead, auto kPut, Layout kLayout = Layout::kBlock>
void put(Page& page, const Attribute& attribute) {
  const auto contents = page.decode(attribute, kRead);
  if (!contents) return;
  if (kLayout != Layout::kNoName) page.out << page.pool.text(attribute.name) << ':';
  if (kLayout == Layout::kBlock) page.out << '\n';
  const Lines::Indent indent(page.out, kLayout == Layout::kBlock ? 1 : 0);
  kPut(page, *contents);
}

struct Row {
  std::string_view name;
  void (*put)(Page&, const Attribute&);
};

// The most common first.
constexpr auto kRows = std::to_array<Row>({
    {"LineNumberTable", put<cf::read_line_numbers, put_line_numbers>},
    {"LocalVariableTable", put<cf::read_local_variables, put_local_variables>},
    {"StackMapTable", put<cf::read_stack_map, put_stack_map, Layout::kLine>},
    {"LocalVariableTypeTable", put<cf::read_local_variables, put_local_variables>},
    {"Signature", put<cf::read_utf8, put_signature, Layout::kLine>},
    {"Exceptions", put<cf::read_classes, put_exceptions>},
    {"ConstantValue", put<cf::read_constant_value, put_constant_line, Layout::kLine>},
    {"SourceFile", put<cf::read_utf8, put_source_file, Layout::kLine>},
    {"InnerClasses", put<cf::read_inner_classes, put_inner_classes, Layout::kNoName>},
    {"MethodParameters", put<cf::read_method_parameters, put_method_parameters>},
    {"NestHost", put<cf::read_class, put_constant_line, Layout::kLine>},
    {"NestMembers", put<cf::read_classes, put_classes>},
    {"PermittedSubclasses", put<cf::read_classes, put_classes>},
    {"EnclosingMethod", put<cf::read_enclosing_method, put_enclosing_method, Layout::kLine>},
    {"BootstrapMethods", put<cf::read_bootstrap_methods, put_bootstrap_methods>},
    {"Record", put<cf::read_record, put_record>},
    {"Deprecated", put<read_rest, put_true, Layout::kLine>},
    {"Synthetic", put<read_rest, put_true, Layout::kLine>},
    {"RuntimeVisibleAnnotations", put<cf::read_annotations, put_annotations>},
    {"RuntimeInvisibleAnnotations", put<cf::read_annotations, put_annotations>},
    {"RuntimeVisibleParameterAnnotations",
     put<cf::read_parameter_annotations, put_parameter_annotations>},
    {"RuntimeInvisibleParameterAnnotations",
     put<cf::read_parameter_annotations, put_parameter_annotations>},
    {"RuntimeVisibleTypeAnnotations", put<cf::read_type_annotations, put_type_annotations>},
    {"RuntimeInvisibleTypeAnnotations", put<cf::read_type_annotations, put_type_annotations>},
    {"AnnotationDefault", put<cf::read_annotation_default, put_annotation_default>},
    {"SourceDebugExtension", put<read_rest, put_debug_extension>},
    {"Module", put<cf::read_module, put_module>},
    {"ModulePackages", put<cf::read_packages, put_module_packages>},
    {"ModuleMainClass", put<cf::read_class, put_main_class, Layout::kLine>},
    {"ModuleHashes", put<cf::read_module_hashes, put_module_hashes>},
    {"ModuleResolution", put<read_flags, put_module_resolution>},
    {"ModuleTarget", put<cf::read_utf8, put_module_target>},
    {"CharacterRangeTable", put<cf::read_character_ranges, put_character_ranges>},
    {"SourceID", put<cf::read_utf8, put_constant, Layout::kNoName>},
    {"CompilationID", put<cf::read_utf8, put_constant, Layout::kNoName>},
});

}  // namespace

void put_attribute(Page& page, const Attribute& attribute, Level level) {
  if (page.out.is_full()) return;
  const auto name = page.pool.utf8(attribute.name);
  if (!name) {
    return page.report(
        wrong_constant(page.pool, attribute.name, {Tag::kUtf8}, attribute.offset - 6));
  }
  const auto* const row =
      std::ranges::find_if(kRows, [&](const Row& one) { return one.name == name; });
  const bool is_misplaced = (name == "Record" && level != Level::kTop) ||
                            (name == "StackMapTable" && level != Level::kCode);
  if (row == kRows.end() || is_misplaced) return put_unknown(page, *name, attribute.data);
  row->put(page, attribute);
}

void put_attributes(Page& page, const std::vector<Attribute>& attributes, Level level) {
  for (const Attribute& attribute : attributes) put_attribute(page, attribute, level);
}

}  // namespace hotprims::javap
