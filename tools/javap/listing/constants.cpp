#include <array>

#include "tools/classfile/signature.hpp"
#include "tools/javap/listing/java_text.hpp"
#include "tools/javap/listing/page.hpp"

namespace hotprims::javap {
namespace {

using classfile::Constant;

void put_name(Page& page, Index index) {
  const std::string_view name = page.pool.text(index);
  if (is_plain_name(name)) {
    page.out << name;
  } else {
    page.out << quoted_name(name);
  }
}

void put_name_and_type(Page& page, const Constant& both) {
  put_name(page, both.first());
  page.out << ':' << page.pool.text(both.second());
}

void put_member(Page& page, const Constant& member) {
  put_name(page, member.first());
  page.out << '.';
  put_name_and_type(page, page.pool[member.second()]);
}

bool is_member(Tag tag) {
  return tag == Tag::kFieldref || tag == Tag::kMethodref || tag == Tag::kInterfaceMethodref;
}

std::string_view kind_of(Tag tag) {
  switch (tag) {
    case Tag::kInteger:
      return "int";
    case Tag::kFloat:
      return "float";
    case Tag::kLong:
      return "long";
    case Tag::kDouble:
      return "double";
    case Tag::kClass:
      return "class";
    case Tag::kFieldref:
      return "Field";
    case Tag::kMethodref:
      return "Method";
    case Tag::kInterfaceMethodref:
      return "InterfaceMethod";
    default:
      return name_of(tag);
  }
}

// What a constant refers to, and the start of a comment. Nothing for one that stands alone.
void put_references(Lines& out, const Constant& constant) {
  switch (constant.tag) {
    case Tag::kClass:
    case Tag::kString:
    case Tag::kModule:
    case Tag::kPackage:
      out << '#' << constant.first() << kComment;
      break;
    case Tag::kMethodType:
      out << '#' << constant.first() << kComment << ' ';
      break;
    case Tag::kFieldref:
    case Tag::kMethodref:
    case Tag::kInterfaceMethodref:
      out << '#' << constant.first() << ".#" << constant.second() << kComment;
      break;
    case Tag::kNameAndType:
    case Tag::kDynamic:
    case Tag::kInvokeDynamic:
      out << '#';
      [[fallthrough]];
    case Tag::kMethodHandle:
      out << constant.first() << ":#" << constant.second() << kComment;
      break;
    default:
      break;
  }
}

}  // namespace

void put_value(Page& page, Index index) {
  static constexpr std::array<std::string_view, 10> kHandleKinds{"",
                                                                 "getField",
                                                                 "getStatic",
                                                                 "putField",
                                                                 "putStatic",
                                                                 "invokeVirtual",
                                                                 "invokeStatic",
                                                                 "invokeSpecial",
                                                                 "newInvokeSpecial",
                                                                 "invokeInterface"};
  Lines& out = page.out;
  if (out.is_full()) return;
  const Constant& constant = page.pool[index];
  switch (constant.tag) {
    case Tag::kUtf8:
    case Tag::kString:
      out << escaped(page.pool.text(index));
      break;
    case Tag::kInteger:
      out << constant.as_int();
      break;
    case Tag::kFloat:
      out << java_number(constant.as_float()) << 'f';
      break;
    case Tag::kLong:
      out << constant.as_long() << 'l';
      break;
    case Tag::kDouble:
      out << java_number(constant.as_double()) << 'd';
      break;
    case Tag::kClass:
    case Tag::kModule:
    case Tag::kPackage:
      return put_name(page, index);
    case Tag::kFieldref:
    case Tag::kMethodref:
    case Tag::kInterfaceMethodref:
      return put_member(page, constant);
    case Tag::kNameAndType:
      return put_name_and_type(page, constant);
    case Tag::kMethodHandle:
      out << "REF_" << kHandleKinds[constant.first()] << ' ';
      return put_member(page, page.pool[constant.second()]);
    case Tag::kMethodType:
      out << page.pool.text(index);
      break;
    case Tag::kDynamic:
    case Tag::kInvokeDynamic:
      out << '#' << constant.first() << ':';
      return put_name_and_type(page, page.pool[constant.second()]);
    case Tag::kUnusable:
      break;
  }
}

void put_constant(Page& page, Index index) {
  const Constant& constant = page.pool[index];
  page.out << kind_of(constant.tag) << ' ';
  const bool is_own = is_member(constant.tag) && constant.first() == page.file.this_class;
  put_value(page, is_own ? constant.second() : index);
}

void put_index_line(Page& page, Index index, std::string_view before_value) {
  page.out << '#' << index;
  if (index != 0) {
    page.out << kComment << before_value;
    put_value(page, index);
  }
  page.out << '\n';
}

void put_dotted(Page& page, Index index) {
  if (!page.out.is_full()) page.out << classfile::dotted(page.pool.text(index));
}

void put_dotted(Page& page, std::span<const Index> indexes, std::string_view separator) {
  for (const Index& index : indexes) {
    if (&index != indexes.data()) page.out << separator;
    put_dotted(page, index);
  }
}

void put_constant_pool(Page& page) {
  Lines& out = page.out;
  out << "Constant pool:\n";
  const Lines::Indent indent(out);
  const std::size_t width = concat(page.pool.size()).size();
  const auto end = static_cast<Index>(page.pool.size());
  for (Index index = 1; index < end; ++index) {
    const Constant& constant = page.pool[index];
    if (constant.tag == Tag::kUnusable) continue;
    const bool has_name = constant.tag != Tag::kModule && constant.tag != Tag::kPackage;
    const std::string_view tag = has_name ? name_of(constant.tag) : "Unknown";
    const std::string number = concat(index);
    out.pad(number, width) << '#' << number << " = " << tag;
    put_references(out.pad(tag, 19), constant);
    put_value(page, index);
    out << '\n';
  }
}

}  // namespace hotprims::javap
