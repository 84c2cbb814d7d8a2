#include "tools/classfile/class_file.hpp"

namespace hotprims::classfile {
namespace {

constexpr std::uint32_t kMagic = 0xCAFEBABE;

std::uint32_t offset_of(const ByteReader& in) { return static_cast<std::uint32_t>(in.offset()); }

template <typename Item, typename WriteItem>
void write_list(ByteWriter& out, const std::vector<Item>& items, WriteItem write_item) {
  out.u2(items.size());
  for (const Item& item : items) write_item(out, item);
}

Attribute read_attribute(ByteReader& in) {
  const Index name = in.u2();
  const std::size_t size = in.u4();
  const std::uint32_t offset = offset_of(in);
  return {name, in.take(size), offset};
}

void write_attribute(ByteWriter& out, const Attribute& attribute) {
  out.u2(attribute.name).u4(attribute.data.size()).append(attribute.data);
}

// Braced lists, as below, are evaluated from left to right.
Member read_member(ByteReader& in) {
  const std::uint32_t offset = offset_of(in);
  return {in.u2(), in.u2(), in.u2(), read_attributes(in), offset};
}

void write_member(ByteWriter& out, const Member& member) {
  out.u2(member.access).u2(member.name).u2(member.descriptor);
  write_list(out, member.attributes, write_attribute);
}

Code::Handler read_handler(ByteReader& in) { return {in.u2(), in.u2(), in.u2(), in.u2()}; }

}  // namespace

std::vector<Attribute> read_attributes(ByteReader& in) { return read_list(in, read_attribute); }

Result<ClassFile> ClassFile::read(ByteView bytes) {
  ByteReader in(bytes);
  if (in.u4() != kMagic) return error_at(0, "this is not a class file");
  if (bytes.size() > kLargestClassFile) {
    return error("the class file is larger than ", kLargestClassFile >> 20U, " MiB");
  }
  ClassFile file;
  file.minor_version = in.u2();
  file.major_version = in.u2();
  file.pool = BOOST_OUTCOME_TRYX(ConstantPool::read(in));
  file.access_offset = offset_of(in);
  file.access = in.u2();
  file.this_class = in.u2();
  file.super_class = in.u2();
  file.interfaces = read_list(in, [](ByteReader& from) { return from.u2(); });
  file.fields = read_list(in, read_member);
  file.methods = read_list(in, read_member);
  file.attributes = read_attributes(in);
  BOOST_OUTCOME_TRYV(in.finish("the class file"));
  return file;
}

Bytes ClassFile::write() const {
  ByteWriter out;
  out.u4(kMagic).u2(minor_version).u2(major_version);
  pool.write(out);
  out.u2(access).u2(this_class).u2(super_class);
  write_list(out, interfaces, [](ByteWriter& to, Index index) { to.u2(index); });
  write_list(out, fields, write_member);
  write_list(out, methods, write_member);
  write_list(out, attributes, write_attribute);
  return out.bytes();
}

Result<Code> Code::read(const Attribute& attribute) {
  constexpr std::uint32_t kHeaderSize = 8;
  ByteReader in = attribute.reader();
  Code code{in.u2(),
            in.u2(),
            in.take(in.u4()),
            read_list(in, read_handler),
            read_attributes(in),
            attribute.offset + kHeaderSize};
  BOOST_OUTCOME_TRYV(in.finish("a Code attribute"));
  return code;
}

}  // namespace hotprims::classfile
