#include "tools/classfile/checks.hpp"

#include <optional>
#include <string>

#include "tools/classfile/modified_utf8.hpp"

namespace hotprims::classfile {
namespace {

// Keeps the first fault that it finds.
class Checker {
 public:
  explicit Checker(const ClassFile& file) : file_(file), pool_(file.pool) {}

  std::optional<Error> run() {
    for (std::size_t index = 1; index < pool_.size(); ++index) check(pool_[index]);
    const std::size_t start = file_.access_offset;
    expect(file_.this_class, {Tag::kClass}, start + 2);
    if (file_.super_class != 0) expect(file_.super_class, {Tag::kClass}, start + 4);
    for (std::size_t i = 0; i < file_.interfaces.size(); ++i) {
      expect(file_.interfaces[i], {Tag::kClass}, start + 8 + 2 * i);
    }
    for (const Member& field : file_.fields) check(field);
    for (const Member& method : file_.methods) check(method);
    check(file_.attributes);
    return fault_;
  }

 private:
  void expect(Index index, Tags wanted, std::size_t offset) {
    if (!wanted.has(pool_[index].tag) && !fault_) {
      fault_ = wrong_constant(pool_, index, wanted, offset);
    }
  }

  void check(const Constant& constant) {
    const std::size_t offset = constant.offset;
    switch (constant.tag) {
      case Tag::kUtf8:
        return check_text(constant);
      case Tag::kClass:
      case Tag::kString:
      case Tag::kMethodType:
      case Tag::kModule:
      case Tag::kPackage:
        return expect(constant.first(), {Tag::kUtf8}, offset + 1);
      case Tag::kNameAndType:
        expect(constant.first(), {Tag::kUtf8}, offset + 1);
        return expect(constant.second(), {Tag::kUtf8}, offset + 3);
      case Tag::kFieldref:
      case Tag::kMethodref:
      case Tag::kInterfaceMethodref:
        expect(constant.first(), {Tag::kClass}, offset + 1);
        [[fallthrough]];
      case Tag::kDynamic:
      case Tag::kInvokeDynamic:
        return expect(constant.second(), {Tag::kNameAndType}, offset + 3);
      case Tag::kMethodHandle:
        return check_handle(constant);
      default:
        return;
    }
  }

  void check_text(const Constant& constant) {
    const std::size_t good = well_formed_length(as_text(constant.data));
    if (good < constant.data.size() && !fault_) {
      fault_ = error_at(constant.offset + 3 + good, "the text is not modified UTF-8");
    }
  }

  void check_handle(const Constant& constant) {
    constexpr Index kLastFieldKind = 4;
    constexpr Index kLastKind = 9;
    const Index kind = constant.first();
    if ((kind == 0 || kind > kLastKind) && !fault_) {
      fault_ = error_at(constant.offset + 1, "a method handle has the unknown kind ", kind);
    }
    expect(constant.second(),
           kind <= kLastFieldKind ? Tags{Tag::kFieldref}
                                  : Tags{Tag::kMethodref, Tag::kInterfaceMethodref},
           constant.offset + 2);
  }

  void check(const Member& member) {
    expect(member.name, {Tag::kUtf8}, member.offset + 2);
    expect(member.descriptor, {Tag::kUtf8}, member.offset + 4);
    check(member.attributes);
  }

  void check(const std::vector<Attribute>& attributes) {
    for (const Attribute& one : attributes) expect(one.name, {Tag::kUtf8}, one.offset - 6);
  }

  const ClassFile& file_;
  const ConstantPool& pool_;
  std::optional<Error> fault_;
};

}  // namespace

Result<ClassFile> read_checked(ByteView bytes) {
  ClassFile file = BOOST_OUTCOME_TRYX(ClassFile::read(bytes));
  if (auto fault = Checker(file).run()) return *std::move(fault);
  return file;
}

Error wrong_constant(const ConstantPool& pool, Index index, Tags wanted, std::size_t offset) {
  std::string names;
  for (auto number = static_cast<int>(Tag::kUtf8); number <= static_cast<int>(Tag::kPackage);
       ++number) {
    const auto tag = static_cast<Tag>(number);
    if (wanted.has(tag)) names += concat(names.empty() ? "" : " or ", name_of(tag));
  }
  const Tag found = pool[index].tag;
  if (found == Tag::kUnusable) {
    return error_at(offset, "there is no constant #", index, " (expected ", names, ")");
  }
  return error_at(offset, "constant #", index, " has the tag ", name_of(found), " (expected ",
                  names, ")");
}

}  // namespace hotprims::classfile
