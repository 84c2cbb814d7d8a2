#include "tools/audit/processor.hpp"

#include <elf.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "prims/base/text.hpp"

namespace hotprims::audit {
namespace {

constexpr std::uint16_t kLoongArch = 258;  // Older elf.h lacks it.

struct KnownProcessor {
  std::string_view name;
  Processor processor;
  std::string_view spellings;  // in lower case, without separators
};

// Some spellings fit two rows: projects keep little-endian libraries under "ppc64", for one.
constexpr std::array<KnownProcessor, 20> kProcessors{{
    {"x86_64", {EM_X86_64, true, false}, "x8664 amd64 x64 linux64"},
    {"x86", {EM_386, false, false}, "x86 x8632 i386 i486 i586 i686 ia32 linux32"},
    {"aarch64", {EM_AARCH64, true, false}, "aarch64 arm64 arm64v8a armv8"},
    {"arm", {EM_ARM, false, false}, "arm arm32 armv5 armv6 armv7 armv7l armhf armel armeabi"},
    {"arm", {EM_ARM, false, false}, "armeabiv7a"},
    {"ppc64le", {EM_PPC64, true, false}, "ppc64le ppc64el ppcle64 powerpc64le ppc64"},
    {"ppc64", {EM_PPC64, true, true}, "ppc64 powerpc64"},
    {"ppc", {EM_PPC, false, true}, "ppc ppc32 powerpc"},
    {"s390x", {EM_S390, true, true}, "s390x s39064"},
    {"s390", {EM_S390, false, true}, "s390 s39032"},
    {"riscv64", {EM_RISCV, true, false}, "riscv64"},
    {"riscv32", {EM_RISCV, false, false}, "riscv32"},
    {"loongarch64", {kLoongArch, true, false}, "loongarch64 loong64"},
    {"mips64el", {EM_MIPS, true, false}, "mips64el mips64le mips64"},
    {"mips64", {EM_MIPS, true, true}, "mips64"},
    {"mipsel", {EM_MIPS, false, false}, "mipsel mips"},
    {"mips", {EM_MIPS, false, true}, "mips"},
    {"sparcv9", {EM_SPARCV9, true, true}, "sparcv9 sparc64"},
    {"sparc", {EM_SPARC, false, true}, "sparc"},
    {"sparc", {EM_SPARC32PLUS, false, true}, "sparc"},
}};

constexpr std::string_view kSystems =
    "linux musl alpine android freebsd openbsd netbsd dragonflybsd sunos solaris aix mac macos "
    "macosx osx darwin windows win win32";

bool is_among(std::string_view word, std::string_view list) {
  return std::ranges::contains(split(list, ' '), word);
}

// The runs of letters and digits, in lower case.
std::vector<std::string> words_of(std::string_view text, bool split_at_capitals = false) {
  std::vector<std::string> words;
  unsigned char last = ' ';
  for (const char letter : text) {
    const auto c = static_cast<unsigned char>(letter);
    const bool is_hump = split_at_capitals && std::isupper(c) != 0 && std::islower(last) != 0;
    if (std::isalnum(c) != 0) {
      if (std::isalnum(last) == 0 || is_hump) words.emplace_back();
      words.back() += static_cast<char>(std::tolower(c));
    }
    last = c;
  }
  return words;
}

// Returns whether `spelling` names a processor. The last one in a path counts.
bool claim_processor(const std::string& spelling, PathClaim& claim) {
  std::vector<Processor> acceptable;
  std::string_view name;
  for (const KnownProcessor& known : kProcessors) {
    if (!is_among(spelling, known.spellings)) continue;
    acceptable.push_back(known.processor);
    name = known.name;
  }
  if (acceptable.empty()) return false;
  // A jar may have a library for each version of 32-bit Arm.
  claim.processor = name == "arm" || acceptable.size() > 1 ? spelling : std::string(name);
  claim.acceptable = std::move(acceptable);
  return true;
}

// Notes the words of `text` that name a platform, and returns the others.
std::string take_platform_words(std::string_view text, PathClaim& claim) {
  const std::vector<std::string> words = words_of(text);
  std::string rest;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0 && words[i - 1] == "com") {  // as in the package com.arm
      rest += concat(words[i], " ");
      continue;
    }
    if (i + 1 < words.size() && claim_processor(words[i] + words[i + 1], claim)) {
      if (words[i] == "linux") claim.system = "linux";
      ++i;
    } else if (is_among(words[i], kSystems)) {
      if (claim.system.contains(words[i])) continue;
      claim.system += concat(claim.system.empty() ? "" : "-", words[i]);
    } else if (!claim_processor(words[i], claim)) {
      rest += concat(words[i], " ");
    }
  }
  return rest;
}

}  // namespace

std::string Processor::name() const {
  for (const KnownProcessor& known : kProcessors) {
    if (known.processor == *this) return std::string(known.name);
  }
  return concat("machine", machine, is_64_bit ? "-64" : "-32", is_big_endian ? "be" : "le");
}

PathClaim read_path(std::string_view path) {
  const std::size_t name_at = path.rfind('/') + 1;
  PathClaim claim;
  const std::string folder = take_platform_words(path.substr(0, name_at), claim);
  const bool is_in_platform_folder = !claim.system.empty() || !claim.processor.empty();

  // A folder outranks a file name, which may tell what the library does: "libdisasm-arm.so".
  PathClaim by_name = claim;
  const std::string file = take_platform_words(path.substr(name_at), by_name);
  if (claim.processor.empty()) claim = by_name;
  claim.family = is_in_platform_folder ? concat(folder, "/") : file;
  return claim;
}

std::optional<std::string_view> system_named_by_class(std::string_view class_name) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kWords{{
      {"Windows", "windows win32 windbg kernel32"},
      {"macOS or BSD", "macos macosx osx darwin cocoa kqueue bsd"},
      {"Solaris", "solaris sunos"},
      {"AIX", "aix"},
      {"FreeBSD", "freebsd"},
  }};
  for (const bool split_at_capitals : {false, true}) {
    for (const std::string& word : words_of(class_name, split_at_capitals)) {
      for (const auto& [system, list] : kWords) {
        if (is_among(word, list)) return system;
      }
    }
  }
  return std::nullopt;
}

}  // namespace hotprims::audit
