#include <array>

#include "tools/javap/listing/page.hpp"

namespace hotprims::javap {
namespace {

constexpr int kLatestRelease = 25;

// Sets of holders.
constexpr unsigned bit(Holder holder) { return 1U << static_cast<unsigned>(holder); }
constexpr unsigned kOfClass = bit(Holder::kClass);
constexpr unsigned kOfField = bit(Holder::kField);
constexpr unsigned kOfMethod = bit(Holder::kMethod);
constexpr unsigned kOfInner = bit(Holder::kInnerClass);
constexpr unsigned kOfMember = kOfField | kOfMethod | kOfInner;

struct Flag {
  std::uint16_t mask;
  std::string_view name;
  std::string_view keyword;
  unsigned holders;
  int first_release = 1;
  int last_release = kLatestRelease;
};

constexpr std::array<Flag, 19> kFlags{{
    {0x0001, "PUBLIC", "public", kOfClass | kOfMember},
    {0x0002, "PRIVATE", "private", kOfMember},
    {0x0004, "PROTECTED", "protected", kOfMember},
    {0x0008, "STATIC", "static", kOfMember},
    {0x0010, "FINAL", "final", kOfClass | kOfMember},
    {0x0020, "SUPER", "", kOfClass},
    {0x0020, "SYNCHRONIZED", "synchronized", kOfMethod},
    {0x0040, "VOLATILE", "volatile", kOfField},
    {0x0040, "BRIDGE", "", kOfMethod, 5},
    {0x0080, "TRANSIENT", "transient", kOfField},
    {0x0080, "VARARGS", "", kOfMethod, 5},
    {0x0100, "NATIVE", "native", kOfMethod},
    {0x0200, "INTERFACE", "", kOfClass | kOfInner},
    {0x0400, "ABSTRACT", "abstract", kOfClass | kOfMethod | kOfInner},
    {0x0800, "STRICT", "strictfp", kOfMethod, 2, 16},
    {0x1000, "SYNTHETIC", "", kOfClass | kOfMember, 5},
    {0x2000, "ANNOTATION", "", kOfClass | kOfInner, 5},
    {0x4000, "ENUM", "", kOfClass | kOfField | kOfInner, 5},
    {0x8000, "MODULE", "", kOfClass, 9},
}};

// A class with preview features, or of a version that javap does not know, counts as the latest.
int release_of(const classfile::ClassFile& file) {
  const int release = file.major_version - 44;
  const bool is_preview = release >= 12 && file.minor_version != 0;
  return release < 1 || release > kLatestRelease || is_preview ? kLatestRelease : release;
}

// Visits the flags that are set, and objects to any other bits, which it returns.
template <typename Visit>
unsigned visit_flags(Page& page, Holder holder, unsigned access, Visit visit) {
  const int release = release_of(page.file);
  const auto is_set = [&](const Flag& flag) {
    return (access & flag.mask) != 0 && (flag.holders & bit(holder)) != 0 &&
           flag.first_release <= release && release <= flag.last_release;
  };
  unsigned unknown = access;
  for (const Flag& flag : kFlags) unknown &= is_set(flag) ? ~unsigned{flag.mask} : ~0U;
  if (unknown != 0) {
    static constexpr std::array kHolders{"CLASS", "FIELD", "METHOD", "INNER_CLASS"};
    page.object(concat("Access Flags: Unmatched bit position 0x", hex(unknown), " for location ",
                       kHolders[static_cast<std::size_t>(holder)],
                       " for class file format RELEASE_", release));
  }
  for (const Flag& flag : kFlags) {
    if (is_set(flag)) visit(flag);
  }
  return unknown;
}

}  // namespace

bool is_shown(const Style& style, std::uint16_t access) {
  using classfile::kPrivate, classfile::kProtected, classfile::kPublic;
  Visibility needed = (access & kPublic) != 0 ? Visibility::kPublic : Visibility::kPackage;
  if ((access & kProtected) != 0) needed = Visibility::kProtected;
  if ((access & kPrivate) != 0) needed = Visibility::kPrivate;
  return needed <= style.visibility;
}

void put_modifiers(Page& page, Holder holder, std::uint16_t access) {
  const bool is_interface = holder != Holder::kMethod && (access & classfile::kInterface) != 0;
  visit_flags(page, holder, access, [&](const Flag& flag) {
    const bool is_implied = is_interface && flag.mask == classfile::kAbstract;
    if (!flag.keyword.empty() && !is_implied) page.out << flag.keyword << ' ';
  });
}

void put_flags_line(Page& page, Holder holder, std::uint16_t access) {
  page.out << "flags: (0x" << Hex{access, 4} << ')';
  std::string_view separator = " ";
  const unsigned unknown = visit_flags(page, holder, access, [&](const Flag& flag) {
    page.out << std::exchange(separator, ", ") << "ACC_" << flag.name;
  });
  for (unsigned mask = 0x8000; mask != 0 && holder == Holder::kClass; mask >>= 1U) {
    if ((unknown & mask) != 0) page.out << std::exchange(separator, ", ") << "0x" << Hex{mask};
  }
  page.out << '\n';
}

}  // namespace hotprims::javap
