#include "tools/classfile/modified_utf8.hpp"
#include "tools/classfile/signature.hpp"
#include "tools/javap/listing/java_text.hpp"
#include "tools/javap/listing/page.hpp"

// The class, its fields and its methods, as Java source declares them.
namespace hotprims::javap {
namespace {

using classfile::read_utf8;

constexpr std::string_view kObject = "java.lang.Object";
constexpr std::uint16_t kVarargs = 0x0080;
constexpr std::uint16_t kModule = 0x8000;
constexpr std::uint16_t kOpenModule = 0x0020;

bool is_interface(const Page& page) { return (page.file.access & classfile::kInterface) != 0; }

// `first` and the types, or nothing if there are none.
std::string joined(std::string_view first, const std::vector<std::string>& types,
                   std::string_view separator = ", ") {
  std::string text;
  for (const std::string& type : types) text.append(std::exchange(first, separator)).append(type);
  return text;
}

void put_type_parameters(Page& page, const std::vector<classfile::TypeParameter>& parameters) {
  std::string_view separator = "<";
  for (const auto& [name, class_bound, interface_bounds] : parameters) {
    page.out << std::exchange(separator, ", ") << name;
    const bool shows_class = !class_bound.empty() && (page.style.verbose || class_bound != kObject);
    if (shows_class) page.out << " extends " << class_bound;
    page.out << joined(shows_class ? " & " : " extends ", interface_bounds, " & ");
  }
  if (!parameters.empty()) page.out << '>';
}

void put_supertypes(Page& page) {
  const classfile::ClassFile& file = page.file;
  const std::string_view before_interfaces = is_interface(page) ? " extends " : " implements ";
  const auto generic = page.decode(file.attributes, "Signature", read_utf8);
  if (!generic) {
    const std::string superclass = classfile::dotted(page.pool.text(file.super_class));
    if (!is_interface(page) && file.super_class != 0 && superclass != kObject) {
      page.out << " extends " << superclass;
    }
    if (!file.interfaces.empty()) page.out << before_interfaces;
    return put_dotted(page, file.interfaces, ",");
  }
  const auto signature = classfile::parse_class_signature(page.pool.text(*generic));
  if (!signature) return page.object(signature.error().message);
  const auto& [type_parameters, superclass, interfaces] = signature.value();
  put_type_parameters(page, type_parameters);
  if (!is_interface(page) && (page.style.verbose || superclass != kObject)) {
    page.out << " extends " << superclass;
  }
  page.out << joined(before_interfaces, interfaces);
}

void put_class_name(Page& page, const std::optional<classfile::Module>& module) {
  if (!module) {
    page.out << (is_interface(page) && (page.file.access & kModule) == 0 ? "interface " : "class ");
    return put_dotted(page, page.file.this_class);
  }
  const auto& [name, flags, version] = module->self;
  page.out << ((flags & kOpenModule) != 0 ? "open module " : "module ") << page.pool.text(name);
  if (version != 0) page.out << '@' << page.pool.text(version);
}

void put_summary(Page& page) {
  const classfile::ClassFile& file = page.file;
  Lines& out = page.out;
  const Lines::Indent indent(out);
  out << "minor version: " << file.minor_version << "\nmajor version: " << file.major_version
      << '\n';
  put_flags_line(page, Holder::kClass, file.access);
  out << "this_class: #" << file.this_class << kComment << file.name() << '\n';
  out << "super_class: #" << file.super_class;
  if (file.super_class != 0) out << kComment << page.pool.text(file.super_class);
  out << "\ninterfaces: " << file.interfaces.size() << ", fields: " << file.fields.size()
      << ", methods: " << file.methods.size() << ", attributes: " << file.attributes.size() << '\n';
}

void put_initializer(Page& page, const Member& field) {
  const auto index = page.decode(field.attributes, "ConstantValue", classfile::read_constant_value);
  if (!index) return;
  page.out << " = ";
  const classfile::Constant& constant = page.pool[*index];
  const std::string_view type = page.pool.text(field.descriptor);
  if (constant.tag == Tag::kString) {
    page.out << literal(classfile::to_utf16(page.pool.text(*index)), '"');
  } else if (constant.tag == Tag::kInteger && type == "C") {
    page.out << literal(std::u16string(1, static_cast<char16_t>(constant.as_int())), '\'');
  } else if (constant.tag == Tag::kInteger && type == "Z") {
    page.out << (constant.as_int() == 1 ? "true" : "false");
  } else {
    put_value(page, *index);
  }
}

void put_descriptor_and_flags(Page& page, const Member& member, Holder holder) {
  if (page.style.descriptors) {
    page.out << "descriptor: " << page.pool.text(member.descriptor) << '\n';
  }
  if (page.style.verbose) put_flags_line(page, holder, member.access);
}

void put_field(Page& page, const Member& field) {
  const Style& style = page.style;
  put_modifiers(page, Holder::kField, field.access);
  put_variable_type(page, field.descriptor, field.attributes);
  page.out << ' ' << page.pool.text(field.name);
  if (style.constants) put_initializer(page, field);
  page.out << ";\n";

  const Lines::Indent indent(page.out);
  put_descriptor_and_flags(page, field, Holder::kField);
  if (style.verbose) put_attributes(page, field.attributes, Level::kTop);
  if (style.verbose || style.code || style.lines) page.out << '\n';
}

bool is_default_method(const Page& page, const Member& method) {
  constexpr int kJava8 = 52;
  using classfile::kAbstract, classfile::kPrivate, classfile::kStatic;
  return is_interface(page) && page.file.major_version >= kJava8 &&
         (method.access & (kAbstract | kStatic | kPrivate)) == 0 &&
         page.pool.text(method.name) != "<clinit>";
}

void put_parameters(Page& page, const Member& method, const std::vector<std::string>& types) {
  std::string text = joined("", types);
  const std::size_t last_array = text.rfind("[]");
  if ((method.access & kVarargs) != 0 && last_array != std::string::npos) {
    text.replace(last_array, 2, "...");
  }
  page.out << '(' << text << ')';
}

void put_method_signature(Page& page, const Member& method) {
  const auto generic = page.decode(method.attributes, "Signature", read_utf8);
  const auto parsed =
      classfile::parse_method_signature(page.pool.text(generic.value_or(method.descriptor)));
  if (!parsed) return page.object(parsed.error().message);
  const classfile::MethodSignature& signature = parsed.value();
  put_type_parameters(page, signature.type_parameters);
  if (!signature.type_parameters.empty()) page.out << ' ';

  const std::string_view name = page.pool.text(method.name);
  if (name == "<clinit>") {
    page.out << "{}";
  } else {
    if (name == "<init>") {
      put_dotted(page, page.file.this_class);
    } else {
      page.out << signature.result << ' ' << name;
    }
    put_parameters(page, method, signature.parameters);
  }

  if (const auto thrown = page.decode(method.attributes, "Exceptions", classfile::read_classes)) {
    page.out << " throws " << joined("", signature.thrown);
    if (signature.thrown.empty()) put_dotted(page, *thrown, ", ");
  }
}

void put_method(Page& page, const Member& method) {
  const Style& style = page.style;
  put_modifiers(page, Holder::kMethod, method.access);
  if (is_default_method(page, method)) page.out << "default ";
  put_method_signature(page, method);
  page.out << ";\n";

  const Lines::Indent indent(page.out);
  put_descriptor_and_flags(page, method, Holder::kMethod);
  const Attribute* const code = page.file.find_attribute(method.attributes, "Code");
  for (const Attribute& attribute : method.attributes) {
    if (&attribute == code) {
      if (style.verbose || style.code) put_code(page, method, attribute);
    } else if (style.verbose) {
      put_attribute(page, attribute, Level::kTop);
    }
  }
  page.out.owe_empty_line(style.code || style.descriptors || style.lines);
}

void put_members(Page& page) {
  const auto is_wanted = [&page](const Member& member) {
    return is_shown(page.style, member.access) && !page.out.is_full();
  };
  for (const Member& field : page.file.fields) {
    if (is_wanted(field)) put_field(page, field);
  }
  for (const Member& method : page.file.methods) {
    if (is_wanted(method)) put_method(page, method);
  }
  page.out.owe_empty_line(false);
}

void put_class(Page& page) {
  const classfile::ClassFile& file = page.file;
  Lines& out = page.out;
  if (const auto source = page.decode(file.attributes, "SourceFile", read_utf8)) {
    const Lines::Indent indent(out, page.style.system_info ? 1 : 0);
    out << "Compiled from \"" << page.pool.text(*source) << "\"\n";
  }
  std::optional<classfile::Module> module;
  if ((file.access & kModule) != 0) {
    module = page.decode(file.attributes, "Module", classfile::read_module);
  }

  put_modifiers(page, Holder::kClass, file.access);
  put_class_name(page, module);
  put_supertypes(page);
  out << (page.style.verbose ? '\n' : ' ');
  if (page.style.verbose) {
    put_summary(page);
    put_constant_pool(page);
  }
  out << "{\n";
  {
    const Lines::Indent indent(out);
    if (module && !page.style.verbose) put_directives(page, *module);
    put_members(page);
  }
  out << "}\n";
  if (page.style.verbose) put_attributes(page, file.attributes, Level::kTop);
}

}  // namespace

void put_variable_type(Page& page, Index descriptor, const std::vector<Attribute>& attributes) {
  const auto generic = page.decode(attributes, "Signature", read_utf8);
  const auto type = generic ? classfile::parse_type_signature(page.pool.text(*generic))
                            : classfile::parse_field_descriptor(page.pool.text(descriptor));
  if (!type) page.object(type.error().message);
  page.out << (type ? std::string_view(type.value()) : "???");
}

Listing list_class(const classfile::ClassFile& file, std::string_view file_name,
                   const Style& style) {
  // Enough for most classes, whose pool is about half of them.
  const std::size_t expected =
      std::size_t{file.access_offset} * (style.verbose || style.code ? 16 : 1);
  Page page{file, file.pool, file_name, style,
            Lines(std::min(expected, style.longest), style.longest)};
  put_class(page);
  if (!page.out.is_full()) return {std::move(page.out).take(), page.has_errors};
  return {
      concat("Error: ", file_name, ": its listing is longer than ", style.longest >> 20U, " MiB\n"),
      true};
}

}  // namespace hotprims::javap
