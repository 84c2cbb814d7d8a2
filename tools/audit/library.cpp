#include "tools/audit/library.hpp"

#include <array>
#include <ranges>

#include "tools/audit/elf_file.hpp"
#include "tools/audit/jni_name.hpp"
#include "tools/audit/orphan_rows.hpp"

namespace hotprims::audit {
namespace {

using namespace std::string_view_literals;  // NOLINT(google-build-using-namespace): for ""sv

constexpr std::string_view kPrefix = "Java_";
constexpr auto kNone = std::string_view::npos;

// The "Java_" name of the function that a C++ symbol such as _Z8Java_A_fP7JNIEnv_P7_jclass is for.
std::string_view jni_name_within(std::string_view symbol) {
  const std::size_t start = symbol.find(kPrefix);
  // _ZZ starts the name of something that is local to a function.
  if (!symbol.starts_with("_Z") || symbol.starts_with("_ZZ") || start == kNone) return {};
  const std::size_t digits = symbol.find_last_not_of("0123456789", start - 1) + 1;
  const auto length = parse_integer(symbol.substr(digits, start - digits));
  return symbol.substr(start, static_cast<std::size_t>(length.value_or(0)));
}

void note_definition(const ElfFile::Symbol& symbol, Library& library) {
  if (!symbol.is_defined || symbol.name.contains(".")) return;  // as in "f.cold"
  if (symbol.name.starts_with(kPrefix) && !library.exports.contains(symbol.name)) {
    library.hidden.emplace(symbol.name);
  } else if (const std::string_view name = jni_name_within(symbol.name); !name.empty()) {
    library.mangled.emplace(name, symbol.name);
  }
}

void read_symbols(const ElfFile& file, Library& library) {
  for (const ElfFile::Symbol& symbol : file.dynamic_symbols()) {
    if (symbol.is_exported) {
      if (symbol.name.starts_with(kPrefix)) library.exports.emplace(symbol.name);
      library.has_on_load |= symbol.name == "JNI_OnLoad";
      library.is_vm |= symbol.name == "JNI_CreateJavaVM";
      library.has_entry |= library.is_vm || symbol.name.starts_with(kPrefix) ||
                           symbol.name.starts_with("JNI_OnLoad") ||
                           symbol.name.starts_with("Agent_On");
    } else if (!symbol.is_defined) {
      library.reads_own_path |= symbol.name == "dladdr";
      library.opens_libraries |= symbol.name == "dlopen";
      // Another library makes the call, as Android's jniRegisterNativeMethods does.
      if (symbol.name.contains("egisterNative") || symbol.name.contains("register_native")) {
        library.registers = Library::Registers::kProbably;
      }
    }
    note_definition(symbol, library);
  }
  const std::vector<ElfFile::Symbol> all = file.full_symbols();
  library.is_stripped = all.empty();
  for (const ElfFile::Symbol& symbol : all) note_definition(symbol, library);
}

// RegisterNatives is entry 215 of the JNI function table. On x86 a call, jump or move reads it at a
// 32-bit offset from a register.
bool reads_x86_entry(std::string_view code, std::string_view offset) {
  const auto is_read = [code](std::size_t opcode) {
    const auto operand = static_cast<unsigned char>(code[opcode + 1]);
    return (code[opcode] == '\xff' || code[opcode] == '\x8b') && operand >> 6U == 2;
  };
  for (auto at = code.find(offset, 3); at != kNone; at = code.find(offset, at + 1)) {
    if (is_read(at - 2) || is_read(at - 3)) return true;
  }
  return false;
}

// ldr xN, [xM, #1720]
bool reads_aarch64_entry(std::string_view code) {
  for (std::size_t at = 0; at + 4 <= code.size(); at += 4) {
    if (code.substr(at + 2, 2) == "\x43\xf9" && (code[at + 1] & '\xfc') == '\x5c') return true;
  }
  return false;
}

Library::Registers scan_for_registration(const ElfFile& file) {
  const std::string processor = file.processor().name();
  if (processor != "x86_64" && processor != "x86" && processor != "aarch64") {
    return Library::Registers::kCannotTell;
  }
  const auto offset = processor == "x86" ? "\x5c\x03\0\0"sv : "\xb8\x06\0\0"sv;
  for (const std::string_view code : file.code()) {
    if (processor == "aarch64" ? reads_aarch64_entry(code) : reads_x86_entry(code, offset)) {
      return Library::Registers::kProbably;
    }
  }
  return Library::Registers::kNever;
}

// Strings such as "libblas.so.3".
Names library_names_in(const ElfFile& file) {
  Names names;
  for (const std::string_view bytes : file.data()) {
    for (const auto piece : std::views::split(bytes, '\0')) {
      const std::string_view text(piece);
      if (text.starts_with("lib") && is_shared_object_name(text) &&
          text.find_first_of(" %/") == kNone) {
        names.emplace(text);
      }
    }
  }
  return names;
}

}  // namespace

bool is_shared_object_name(std::string_view name) {
  return name.substr(0, name.find_last_not_of(".0123456789") + 1).ends_with(".so");
}

bool has_name_for(const Names& exports, std::string_view class_name) {
  const auto prefix = short_name(class_name, "");
  const auto first = prefix ? exports.lower_bound(*prefix) : exports.end();
  return first != exports.end() && first->starts_with(*prefix);
}

bool Library::exports_method(std::string_view class_name, std::string_view method,
                             std::string_view descriptor) const {
  return exports.contains(short_name(class_name, method).value_or("")) ||
         exports.contains(long_name(class_name, method, descriptor).value_or(""));
}

std::optional<std::string_view> format_of(std::string_view bytes) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 10> kMagic{{
      {"\177ELF", "ELF"},
      {"MZ", "PE"},
      {"\xcf\xfa\xed\xfe", "Mach-O"},
      {"\xce\xfa\xed\xfe", "Mach-O"},
      {"\xfe\xed\xfa", "Mach-O"},
      {"\xca\xfe\xba\xbe", "Mach-O"},
      {"\xca\xfe\xba\xbf", "Mach-O"},
      {"\x01\xdf", "XCOFF"},
      {"\x01\xf7", "XCOFF"},
      {"<bigaf>", "XCOFF"},
  }};
  for (const auto& [magic, format] : kMagic) {
    if (bytes.starts_with(magic)) return format;
  }
  return std::nullopt;
}

Result<Library> read_library(std::span<std::uint8_t> bytes) {
  const ElfFile file = BOOST_OUTCOME_TRYX(ElfFile::open(bytes));
  Library library;
  library.processor = file.processor();
  library.linkage = BOOST_OUTCOME_TRYX(file.linkage());
  read_symbols(file, library);
  if (library.has_on_load && library.opens_libraries) library.may_open = library_names_in(file);

  const std::vector<ElfFile::Pointer> pointers = BOOST_OUTCOME_TRYX(file.pointers());
  library.runs = find_rows(file, pointers);
  if (!library.is_vm) mark_orphans(file, pointers, library.runs);  // The VM is large, and sound.
  if (!library.runs.empty()) {
    library.registers = Library::Registers::kProbably;
  } else if (!library.has_entry) {
    library.registers = Library::Registers::kNever;
  } else if (library.registers == Library::Registers::kNever) {
    library.registers = scan_for_registration(file);
  }
  if (library.registers != Library::Registers::kNever) library.strings = Strings(file.data());
  BOOST_OUTCOME_TRYV(file.check_effort());
  return library;
}

}  // namespace hotprims::audit
