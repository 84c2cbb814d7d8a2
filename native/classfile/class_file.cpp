#include "native/classfile/class_file.hpp"

namespace hotprims::classfile {
namespace {

constexpr std::uint32_t kMagic = 0xCAFEBABE;

// A count, then that many items.
template <typename ReadItem>
auto read_list(ByteReader& in, ReadItem read_item) {
  std::vector<decltype(read_item(in))> items;
  for (int left = in.u2(); left > 0 && !in.ran_out(); --left) items.push_back(read_item(in));
  return items;
}

template <typename Item, typename WriteItem>
void write_list(ByteWriter& out, const std::vector<Item>& items, WriteItem write_item) {
  out.u2(items.size());
  for (const Item& item : items) write_item(out, item);
}

// Braced lists, as below, are evaluated from left to right.
Attribute read_attribute(ByteReader& in) { return {in.u2(), in.take(in.u4())}; }

void write_attribute(ByteWriter& out, const Attribute& attribute) {
  out.u2(attribute.name).u4(attribute.data.size()).append(attribute.data);
}

Member read_member(ByteReader& in) {
  return {in.u2(), in.u2(), in.u2(), read_list(in, read_attribute)};
}

void write_member(ByteWriter& out, const Member& member) {
  out.u2(member.access).u2(member.name).u2(member.descriptor);
  write_list(out, member.attributes, write_attribute);
}

Code::Handler read_handler(ByteReader& in) { return {in.u2(), in.u2(), in.u2(), in.u2()}; }

void write_handler(ByteWriter& out, const Code::Handler& handler) {
  out.u2(handler.start).u2(handler.end).u2(handler.target).u2(handler.catch_type);
}

Result<void> expect_end(const ByteReader& in, std::string_view what) {
  if (in.ran_out()) return error(what, " is cut short");
  if (!in.at_end()) return error(what, " has extra bytes at its end");
  return success();
}

}  // namespace

Result<ClassFile> ClassFile::read(ByteView bytes) {
  ByteReader in(bytes);
  if (in.u4() != kMagic) return error("this is not a class file");
  ClassFile file;
  file.minor_version = in.u2();
  file.major_version = in.u2();
  file.pool = BOOST_OUTCOME_TRYX(ConstantPool::read(in));
  file.access = in.u2();
  file.this_class = in.u2();
  file.super_class = in.u2();
  file.interfaces = read_list(in, [](ByteReader& from) { return from.u2(); });
  file.fields = read_list(in, read_member);
  file.methods = read_list(in, read_member);
  file.attributes = read_list(in, read_attribute);
  BOOST_OUTCOME_TRYV(expect_end(in, "the class file"));
  return file;
}

Bytes ClassFile::write() const {
  ByteWriter out;
  out.u4(kMagic).u2(minor_version).u2(major_version);
  pool.write(out);
  out.u2(access).u2(this_class).u2(super_class);
  write_list(out, interfaces, [](ByteWriter& to, ConstantPool::Index index) { to.u2(index); });
  write_list(out, fields, write_member);
  write_list(out, methods, write_member);
  write_list(out, attributes, write_attribute);
  return out.bytes();
}

Result<Member*> ClassFile::find_method(std::string_view name, std::string_view descriptor) {
  for (Member& method : methods) {
    if (pool.utf8(method.name) == name && pool.utf8(method.descriptor) == descriptor) {
      return &method;
    }
  }
  return error("the class has no method ", name, descriptor);
}

Attribute* ClassFile::find_attribute(std::vector<Attribute>& among, std::string_view name) const {
  for (Attribute& attribute : among) {
    if (pool.utf8(attribute.name) == name) return &attribute;
  }
  return nullptr;
}

Result<Code> Code::read(ByteView bytes) {
  ByteReader in(bytes);
  Code code{in.u2(), in.u2(), in.take(in.u4()), read_list(in, read_handler),
            read_list(in, read_attribute)};
  BOOST_OUTCOME_TRYV(expect_end(in, "a Code attribute"));
  return code;
}

Bytes Code::write() const {
  ByteWriter out;
  out.u2(max_stack).u2(max_locals).u4(instructions.size()).append(instructions);
  write_list(out, handlers, write_handler);
  write_list(out, attributes, write_attribute);
  return out.bytes();
}

}  // namespace hotprims::classfile
