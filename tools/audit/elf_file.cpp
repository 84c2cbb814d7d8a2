#include "tools/audit/elf_file.hpp"

#include <algorithm>

namespace hotprims::audit {
namespace {

constexpr std::size_t kMaxSegments = 256;
constexpr std::size_t kMaxName = 65'535;  // as in a class file

}  // namespace

Result<ElfFile> ElfFile::open(std::span<std::uint8_t> bytes) {
  [[maybe_unused]] static const unsigned version = elf_version(EV_CURRENT);
  ElfFile file;
  char* const start = reinterpret_cast<char*>(bytes.data());
  file.bytes_ = {start, bytes.size()};
  file.elf_.reset(elf_memory(start, bytes.size()));
  GElf_Ehdr header{};
  if (gelf_getehdr(file.elf_.get(), &header) == nullptr) return error("its ELF header is damaged");
  if (header.e_type != ET_DYN) return error("its ELF type is not that of a shared library");
  file.processor_ = {header.e_machine, header.e_ident[EI_CLASS] == ELFCLASS64,
                     header.e_ident[EI_DATA] == ELFDATA2MSB};
  BOOST_OUTCOME_TRYV(file.read_segments());
  file.read_sections();
  BOOST_OUTCOME_TRYV(file.read_dynamic_symbols());
  return file;
}

Result<void> ElfFile::read_segments() {
  std::size_t count = 0;
  if (elf_getphdrnum(elf_.get(), &count) != 0) return error("its program headers are damaged");
  if (count > kMaxSegments) return error("it has over ", kMaxSegments, " segments");
  GElf_Phdr dynamic_segment{};
  has_executable_stack_ = processor_.machine == EM_X86_64 || processor_.machine == EM_386;
  for (int i = 0; i < static_cast<int>(count); ++i) {
    GElf_Phdr segment{};
    if (gelf_getphdr(elf_.get(), i, &segment) == nullptr) {
      return error("its program headers are damaged");
    }
    if (segment.p_type == PT_DYNAMIC) dynamic_segment = segment;
    if (segment.p_type == PT_TLS) tls_size_ = segment.p_memsz;
    if (segment.p_type == PT_GNU_EH_FRAME) unwind_index_ = segment.p_vaddr;
    if (segment.p_type == PT_GNU_STACK) has_executable_stack_ = (segment.p_flags & PF_X) != 0;
    if (segment.p_type != PT_LOAD) continue;
    const Range range{segment.p_vaddr, slice(segment.p_offset, segment.p_filesz)};
    if (range.bytes.size() != segment.p_filesz) {
      return error("it ends at offset ", bytes_.size(), ", before the end of segment ", i);
    }
    segments_.push_back(range);
    data_.push_back(range);
    if ((segment.p_flags & PF_X) != 0) code_.push_back(range);
  }

  Elf_Data* const table = table_at(dynamic_segment.p_vaddr, dynamic_segment.p_filesz, ELF_T_DYN);
  GElf_Dyn entry{};
  for (int i = 0; gelf_getdyn(table, i, &entry) != nullptr && entry.d_tag != DT_NULL; ++i) {
    dynamic_.emplace(entry.d_tag, entry.d_un.d_val);
  }
  if (dynamic_.empty()) return error("its dynamic section is missing or damaged");
  return success();
}

// Sections tell code from constants, and constants from the names of symbols.
void ElfFile::read_sections() {
  std::vector<Range> code;
  std::vector<Range> data;
  GElf_Shdr header{};
  for (Elf_Scn* section = elf_nextscn(elf_.get(), nullptr); section != nullptr;
       section = elf_nextscn(elf_.get(), section)) {
    if (gelf_getshdr(section, &header) == nullptr) return;
    if (header.sh_type != SHT_PROGBITS || (header.sh_flags & SHF_ALLOC) == 0) continue;
    ((header.sh_flags & SHF_EXECINSTR) != 0 ? code : data)
        .push_back({header.sh_addr, slice(header.sh_offset, header.sh_size)});
  }
  if (code.empty() || code.size() + data.size() > kMaxSegments) return;
  code_ = std::move(code);
  data_ = std::move(data);
}

// The loader never needs the count, so only the hash tables imply it.
std::uint64_t ElfFile::count_dynamic_symbols() const {
  const std::uint64_t hash = dynamic(DT_GNU_HASH);
  if (hash == 0) {
    const std::uint64_t size = processor_.machine == EM_S390 ? word_size() : 4;
    return dynamic(DT_HASH) == 0 ? 0 : number_at(dynamic(DT_HASH) + size, size);
  }
  const std::uint64_t first = number_at(hash + 4, 4);
  const std::uint64_t buckets = hash + 16 + number_at(hash + 8, 4) * word_size();
  const std::uint64_t bucket_count = std::min(number_at(hash, 4), bytes_at(buckets).size() / 4);
  std::uint64_t last = 0;
  for (std::uint64_t i = 0; i < bucket_count; ++i) {
    last = std::max(last, number_at(buckets + 4 * i, 4));
  }
  if (last < first) return first;
  std::uint64_t link = buckets + 4 * (bucket_count + last - first);
  for (auto left = bytes_at(link).size() / 4; left > 0 && number_at(link, 4) % 2 == 0; --left) {
    link += 4;
    ++last;
  }
  return last + 1;
}

Result<void> ElfFile::read_dynamic_symbols() {
  const std::uint64_t size =
      count_dynamic_symbols() * gelf_fsize(elf_.get(), ELF_T_SYM, 1, EV_CURRENT);
  Elf_Data* const table = table_at(dynamic(DT_SYMTAB), size, ELF_T_SYM);
  if (table == nullptr) return error("its table of dynamic symbols is missing or damaged");
  dynamic_symbols_ = symbols_in(table, bytes_at(dynamic(DT_STRTAB)));
  return success();
}

std::vector<ElfFile::Symbol> ElfFile::full_symbols() const {
  GElf_Shdr header{};
  GElf_Shdr names{};
  for (Elf_Scn* section = elf_nextscn(elf_.get(), nullptr); section != nullptr;
       section = elf_nextscn(elf_.get(), section)) {
    if (gelf_getshdr(section, &header) == nullptr || header.sh_type != SHT_SYMTAB) continue;
    if (gelf_getshdr(elf_getscn(elf_.get(), header.sh_link), &names) == nullptr) break;
    return symbols_in(elf_getdata_rawchunk(elf_.get(), static_cast<std::int64_t>(header.sh_offset),
                                           header.sh_size, ELF_T_SYM),
                      slice(names.sh_offset, names.sh_size));
  }
  return {};
}

std::vector<ElfFile::Symbol> ElfFile::symbols_in(Elf_Data* table, std::string_view names) const {
  std::vector<Symbol> symbols;
  GElf_Sym symbol{};
  for (int i = 0; gelf_getsym(table, i, &symbol) != nullptr; ++i) {
    const bool is_defined = symbol.st_shndx != SHN_UNDEF;
    const auto visibility = GELF_ST_VISIBILITY(symbol.st_other);
    symbols.push_back({string_in(names, symbol.st_name), is_defined ? symbol.st_value : 0,
                       is_defined,
                       is_defined && GELF_ST_BIND(symbol.st_info) != STB_LOCAL &&
                           (visibility == STV_DEFAULT || visibility == STV_PROTECTED),
                       GELF_ST_BIND(symbol.st_info) == STB_WEAK});
  }
  return symbols;
}

bool ElfFile::is_code(std::uint64_t address) const {
  return std::ranges::any_of(code_, [address](const Range& range) {
    return address - range.address < range.bytes.size();
  });
}

std::uint64_t ElfFile::address_of(std::string_view code) const {
  for (const Range& range : code_) {
    if (range.bytes.empty()) continue;
    const auto offset = static_cast<std::uint64_t>(code.data() - range.bytes.data());
    if (offset < range.bytes.size()) return range.address + offset;
  }
  return 0;
}

// .eh_frame_hdr, in the one encoding that linkers write: a count, and pairs of 32-bit offsets.
std::vector<std::uint64_t> ElfFile::function_starts() const {
  const std::string_view index = bytes_at(unwind_index_);
  if (index.size() < 12 || !index.starts_with("\x01\x1b\x03\x3b")) return {};
  const std::uint64_t count = number_at(unwind_index_ + 8, 4);
  if (count > (index.size() - 12) / 8) return {};
  std::vector<std::uint64_t> starts;
  for (std::uint64_t i = 0; i < count; ++i) {
    const auto offset = static_cast<std::int32_t>(number_at(unwind_index_ + 12 + 8 * i, 4));
    starts.push_back(unwind_index_ + static_cast<std::uint64_t>(offset));
  }
  std::ranges::sort(starts);
  return starts;
}

std::string_view ElfFile::bytes_at(std::uint64_t address) const {
  for (const Range& segment : segments_) {
    const std::uint64_t offset = address - segment.address;
    if (offset < segment.bytes.size()) return segment.bytes.substr(offset);
  }
  return {};
}

std::string_view ElfFile::string_at(std::uint64_t address) const {
  return string_in(bytes_at(address), 0);
}

Result<void> ElfFile::check_effort() const {
  if (string_effort_ / 32 <= bytes_.size()) return success();
  return error("its names overlap to over 32 times the size of the file");
}

// In the file's order, and no byte twice.
std::vector<std::string_view> ElfFile::contents(std::span<const Range> ranges) {
  std::vector<std::string_view> views;
  for (const Range& range : ranges) {
    if (!range.bytes.empty()) views.push_back(range.bytes);
  }
  std::ranges::sort(views, [](auto a, auto b) { return a.data() < b.data(); });
  const char* covered = views.empty() ? nullptr : views.front().data();
  for (std::string_view& view : views) {
    const char* const end = std::max(covered, view.data() + view.size());
    view = {std::max(covered, view.data()), end};
    covered = end;
  }
  return views;
}

std::uint64_t ElfFile::dynamic(std::int64_t tag) const {
  const auto entry = dynamic_.find(tag);
  return entry != dynamic_.end() ? entry->second : 0;
}

std::string_view ElfFile::dynamic_string(std::uint64_t offset) const {
  return string_in(bytes_at(dynamic(DT_STRTAB)), offset);
}

std::string_view ElfFile::slice(std::uint64_t offset, std::uint64_t size) const {
  return offset <= bytes_.size() ? bytes_.substr(offset, size) : std::string_view();
}

// In our byte order, for libelf's accessors, which take null for an empty table.
Elf_Data* ElfFile::table_at(std::uint64_t address, std::uint64_t size, Elf_Type type) const {
  const std::string_view bytes = bytes_at(address);
  if (size == 0 || size > bytes.size()) return nullptr;
  return elf_getdata_rawchunk(elf_.get(), bytes.data() - bytes_.data(), size, type);
}

std::uint64_t ElfFile::number_at(std::uint64_t address, std::uint64_t size) const {
  const std::string_view bytes = bytes_at(address);
  std::uint64_t number = 0;
  for (std::size_t i = 0; i < size && bytes.size() >= size; ++i) {
    const char byte = bytes[processor_.is_big_endian ? i : size - 1 - i];
    number = number << 8U | static_cast<unsigned char>(byte);
  }
  return number;
}

std::string_view ElfFile::string_in(std::string_view bytes, std::uint64_t offset) const {
  if (offset >= bytes.size() || !check_effort()) return {};
  const std::string_view room = bytes.substr(offset, kMaxName + 1);
  const std::size_t length = room.find('\0');
  string_effort_ += std::min(length, room.size());
  return length != std::string_view::npos ? room.substr(0, length) : std::string_view();
}

}  // namespace hotprims::audit
