#include "launcher/audit/library.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "hotprims/descriptor.hpp"
#include "launcher/audit/elf_file.hpp"

namespace hotprims::audit {
namespace {

using namespace std::string_view_literals;  // NOLINT(google-build-using-namespace)

constexpr std::string_view kPrefix = "Java_";
constexpr auto kNone = std::string_view::npos;

bool contains(std::string_view text, std::string_view part) { return text.find(part) != kNone; }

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
  if (!symbol.is_defined || contains(symbol.name, ".")) return;  // as in "f.cold"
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
      // Another library makes the call, as Android's jniRegisterNativeMethods does.
      if (contains(symbol.name, "egisterNative") || contains(symbol.name, "register_native")) {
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

// Tables for GetMethodID have a name and a descriptor too, but then a string or a variable.
bool is_function(const ElfFile& file, std::uint64_t address) {
  if (address == 0) return true;
  const std::string_view text = file.string_at(address);
  const bool is_text = text.size() >= 4 && std::all_of(text.begin(), text.end(), [](char c) {
                         return std::isprint(static_cast<unsigned char>(c)) != 0;
                       });
  // On big-endian 64-bit PowerPC a function pointer leads to a record in the data.
  const bool has_records = file.processor().name() == "ppc64";
  return !is_text && (has_records ? !file.bytes_at(address).empty() : file.is_code(address));
}

// As with a class name that has dots, or lacks its semicolon.
bool is_misspelt_descriptor(std::string_view text) {
  return text.find(')') != kNone && text.find_first_of("/.") != kNone && contains(text, "L") &&
         !contains(text, " ");
}

// `words` has at least two.
std::optional<FoundRow> row_at(const ElfFile& file, std::span<const ElfFile::Pointer> words) {
  const std::uint64_t word = file.word_size();
  if (words[1].place != words[0].place + word || !file.bytes_at(words[1].target).starts_with('(')) {
    return std::nullopt;
  }
  const bool has_function = words.size() > 2 && words[2].place == words[1].place + word;
  const std::string_view third = file.bytes_at(words[1].place + word).substr(0, word);
  if (has_function ? !is_function(file, words[2].target) : third.find_first_not_of('\0') != kNone) {
    return std::nullopt;
  }
  const std::string_view name = file.string_at(words[0].target);
  const std::string_view descriptor = file.string_at(words[1].target);
  if (name.empty() || name.find_first_of(".;[/<>") != kNone) return std::nullopt;
  if (!is_method_descriptor(descriptor) && !(has_function && is_misspelt_descriptor(descriptor))) {
    return std::nullopt;
  }
  return FoundRow{{std::string(name), std::string(descriptor)}, has_function};
}

Result<std::vector<RowRun>> find_rows(const ElfFile& file) {
  constexpr std::uint64_t kMaxStride = 8;  // in words. A row may be the start of a larger record.
  const std::vector<ElfFile::Pointer> pointers = BOOST_OUTCOME_TRYX(file.pointers());
  std::vector<RowRun> runs;
  RowRun run;
  const auto end_run = [&] {
    const auto has_function = [](const FoundRow& row) { return row.has_function; };
    if (std::any_of(run.begin(), run.end(), has_function)) runs.push_back(run);
    run.clear();
  };
  std::uint64_t last_place = 0;
  std::uint64_t stride = 0;
  for (std::size_t i = 0; i + 2 <= pointers.size(); ++i) {
    auto found = row_at(file, std::span(pointers).subspan(i));
    if (!found) continue;
    const std::uint64_t step = pointers[i].place - last_place;
    if (run.size() == 1 ? step > kMaxStride * file.word_size() : step != stride) end_run();
    run.push_back(std::move(*found));
    last_place = pointers[i].place;
    stride = step;
  }
  end_run();
  return runs;
}

}  // namespace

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
  for (const std::string_view name : file.needed_libraries()) library.needed.emplace_back(name);
  read_symbols(file, library);

  library.runs = BOOST_OUTCOME_TRYX(find_rows(file));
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
