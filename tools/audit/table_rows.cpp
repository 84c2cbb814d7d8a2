#include "tools/audit/table_rows.hpp"

#include <algorithm>
#include <cctype>

#include "hotprims/descriptor.hpp"

namespace hotprims::audit {
namespace {

constexpr auto kNone = std::string_view::npos;

// Tables for GetMethodID have a name and a descriptor too, but then a string or a variable.
bool is_function(const ElfFile& file, std::uint64_t address) {
  if (address == 0) return true;
  const std::string_view text = file.string_at(address);
  const bool is_text = text.size() >= 4 && std::ranges::all_of(text, [](char c) {
                         return std::isprint(static_cast<unsigned char>(c)) != 0;
                       });
  // On big-endian 64-bit PowerPC a function pointer leads to a record in the data.
  const bool has_records = file.processor().name() == "ppc64";
  return !is_text && (has_records ? !file.bytes_at(address).empty() : file.is_code(address));
}

// As with a class name that has dots, or lacks its semicolon.
bool is_misspelt_descriptor(std::string_view text) {
  return text.find(')') != kNone && text.find_first_of("/.") != kNone && text.contains("L") &&
         !text.contains(" ");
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
  return FoundRow{{std::string(name), std::string(descriptor)}, has_function, words[0].place};
}

}  // namespace

std::vector<RowRun> find_rows(const ElfFile& file, std::span<const ElfFile::Pointer> pointers) {
  constexpr std::uint64_t kMaxStride = 8;  // in words. A row may be the start of a larger record.
  std::vector<RowRun> runs;
  RowRun run;
  const auto end_run = [&] {
    const auto has_function = [](const FoundRow& row) { return row.has_function; };
    if (std::ranges::any_of(run, has_function)) runs.push_back(run);
    run.clear();
  };
  std::uint64_t last_place = 0;
  std::uint64_t stride = 0;
  for (std::size_t i = 0; i + 2 <= pointers.size(); ++i) {
    auto found = row_at(file, pointers.subspan(i));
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

}  // namespace hotprims::audit
