#pragma once

#include <gelf.h>

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "prims/base/result.hpp"
#include "tools/audit/linkage.hpp"
#include "tools/audit/processor.hpp"

namespace hotprims::audit {

// A shared library of any ELF class, byte order and processor, as the dynamic loader sees it:
// through its segments. Section headers are used if they are there. Nothing in it is trusted.
class ElfFile {
 public:
  struct Symbol {
    std::string_view name;
    std::uint64_t address;
    bool is_defined;
    bool is_exported;
    bool is_weak;
  };

  // A word of data that the loader will make into an address.
  struct Pointer {
    std::uint64_t place;
    std::uint64_t target;  // 0 for a symbol of another library
  };

  // `bytes` must outlive the result, and every view that it hands out.
  static Result<ElfFile> open(std::span<std::uint8_t> bytes);

  [[nodiscard]] Processor processor() const { return processor_; }
  [[nodiscard]] std::uint64_t word_size() const { return processor_.is_64_bit ? 8 : 4; }

  [[nodiscard]] const std::vector<Symbol>& dynamic_symbols() const { return dynamic_symbols_; }
  [[nodiscard]] std::vector<Symbol> full_symbols() const;  // none, if it is stripped
  [[nodiscard]] Result<Linkage> linkage() const;

  // From the RELA, REL and RELR relocations, in order of place.
  [[nodiscard]] Result<std::vector<Pointer>> pointers() const;

  // Without section headers, the code may take in some of the data.
  [[nodiscard]] std::vector<std::string_view> code() const { return contents(code_); }
  [[nodiscard]] std::vector<std::string_view> data() const { return contents(data_); }
  [[nodiscard]] bool is_code(std::uint64_t address) const;
  [[nodiscard]] std::uint64_t address_of(std::string_view code) const;  // of a view from code()

  // In order, from the index for unwinding. A function that is not in it seems part of the one
  // before.
  [[nodiscard]] std::vector<std::uint64_t> function_starts() const;
  [[nodiscard]] std::uint64_t initialiser() const { return dynamic(DT_INIT); }

  // From `address` to the end of its segment. Empty if the file has nothing there.
  [[nodiscard]] std::string_view bytes_at(std::uint64_t address) const;

  // Empty if there is no string there that Java could use as a name.
  [[nodiscard]] std::string_view string_at(std::uint64_t address) const;

  // Fails if far more string has been read than the file holds, as only a made-up file can cause.
  [[nodiscard]] Result<void> check_effort() const;

 private:
  struct Range {
    std::uint64_t address;
    std::string_view bytes;
  };

  struct Relocation {
    std::uint64_t place;
    std::uint64_t symbol;
    std::uint64_t type;
    std::uint64_t addend;
  };

  enum class Use : std::uint8_t { kNone, kLazy, kAtLoad };

  // From a version's index to where its name is.
  using VersionNames = std::map<std::uint64_t, std::uint64_t>;

  ElfFile() = default;

  static std::vector<std::string_view> contents(std::span<const Range> ranges);

  Result<void> read_segments();
  void read_sections();
  Result<void> read_dynamic_symbols();
  [[nodiscard]] std::uint64_t count_dynamic_symbols() const;
  [[nodiscard]] std::vector<Symbol> symbols_in(Elf_Data* table, std::string_view names) const;
  void read_version_needs(Linkage& linkage, VersionNames& names) const;
  void read_version_definitions(Linkage& linkage, VersionNames& names) const;
  Result<std::vector<Use>> uses_of_symbols(Linkage& linkage) const;
  Result<void> visit_relocations(std::int64_t table_tag, std::int64_t size_tag, Elf_Type type,
                                 const std::function<void(const Relocation&)>& visit) const;
  Result<void> add_packed_pointers(std::int64_t table_tag, std::int64_t size_tag,
                                   std::vector<Pointer>& found) const;

  [[nodiscard]] std::uint64_t dynamic(std::int64_t tag) const;
  [[nodiscard]] std::string_view dynamic_string(std::uint64_t offset) const;
  [[nodiscard]] std::string_view slice(std::uint64_t offset, std::uint64_t size) const;
  [[nodiscard]] Elf_Data* table_at(std::uint64_t address, std::uint64_t size, Elf_Type type) const;
  [[nodiscard]] std::uint64_t number_at(std::uint64_t address, std::uint64_t size) const;
  [[nodiscard]] std::string_view string_in(std::string_view bytes, std::uint64_t offset) const;

  std::unique_ptr<Elf, decltype(&elf_end)> elf_{nullptr, &elf_end};
  std::string_view bytes_;
  Processor processor_;
  std::vector<Range> segments_;
  std::vector<Range> code_;
  std::vector<Range> data_;
  std::multimap<std::int64_t, std::uint64_t> dynamic_;
  std::vector<Symbol> dynamic_symbols_;
  std::uint64_t tls_size_ = 0;
  std::uint64_t unwind_index_ = 0;
  bool has_executable_stack_ = false;
  mutable std::uint64_t string_effort_ = 0;
};

}  // namespace hotprims::audit
