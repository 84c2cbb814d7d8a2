#include "launcher/java/vm_choice.hpp"

#include <unistd.h>

#include <algorithm>

namespace hotprims::launcher {
namespace {

using Kind = KnownVm::Kind;

std::string_view take_field(std::string_view& line) {
  const std::string_view field = line.substr(0, line.find_first_of(" \t"));
  line.remove_prefix(std::min(line.find_first_not_of(" \t", field.size()), line.size()));
  return field;
}

std::optional<Kind> kind_named(std::string_view word) {
  if (word.starts_with("KNOWN")) return Kind::kKnown;
  if (word.starts_with("ALIASED_TO")) return Kind::kAlias;
  if (word.starts_with("WARN")) return Kind::kWarn;
  if (word.starts_with("IGNORE")) return Kind::kIgnore;
  if (word.starts_with("ERROR")) return Kind::kError;
  return std::nullopt;
}

const KnownVm* find_vm(const std::vector<KnownVm>& vms, std::string_view option) {
  if (option.starts_with("-J")) option.remove_prefix(2);
  const auto found =
      std::ranges::find_if(vms, [&](const KnownVm& vm) { return vm.option == option; });
  return found != vms.end() ? &*found : nullptr;
}

Result<std::string> resolve(const std::vector<KnownVm>& vms, const KnownVm* vm,
                            Warnings& warnings) {
  for (std::size_t steps = 0; vm->kind == Kind::kAlias; ++steps) {
    if (steps > vms.size()) return error("Error: Corrupt jvm.cfg file; cycle in alias list.");
    const KnownVm* const next = find_vm(vms, vm->alias_of);
    if (next == nullptr) return error("Error: Unable to resolve VM alias ", vm->alias_of);
    vm = next;
  }
  if (vm->kind == Kind::kError) return error("Error: ", vm->name(), " VM not supported");
  if (vm->kind == Kind::kWarn) {
    warnings.push_back(
        concat("Warning: ", vm->name(), " VM not supported; ", vms[0].name(), " VM will be used"));
  }
  return vm->kind == Kind::kKnown ? vm->name() : vms[0].name();
}

}  // namespace

Result<std::vector<KnownVm>> parse_jvm_cfg(std::string_view text, std::string_view file,
                                           Dialect dialect, Warnings& warnings) {
  std::vector<std::string_view> lines = split(text, '\n');
  if (lines.back().empty()) lines.pop_back();
  std::vector<KnownVm> vms;
  int number = 0;
  for (std::string_view line : lines) {
    const auto warn = [&, at = ++number](std::string_view fault) {
      warnings.push_back(concat("Warning: ", fault, " on line ", at, " of `", file, "'"));
    };
    if (line.starts_with('#')) continue;
    if (!line.starts_with('-')) warn("No leading -");
    const std::string option(take_field(line));
    const std::string_view word = take_field(line);
    const std::string other(take_field(line));
    const std::optional<Kind> kind = kind_named(word);

    if (word.starts_with("IF_SERVER_CLASS")) {  // Only 32-bit builds of JDK 8 came with this.
      if (!dialect.has_modules()) vms.push_back({option, Kind::kKnown, ""});
    } else if (word.empty() || (kind == Kind::kAlias && other.empty())) {
      warn("Missing VM type");
    } else {
      if (!kind) warn("Unknown VM type");
      vms.push_back({option, kind.value_or(Kind::kKnown), other});
    }
  }
  if (vms.empty()) return error("Error: no known VMs. (check for corrupt jvm.cfg file)");
  return vms;
}

Result<std::string> choose_vm(const std::vector<KnownVm>& vms, Arguments& arguments,
                              std::optional<std::string_view> alternate, Dialect dialect,
                              Warnings& warnings) {
  constexpr std::string_view kAlternate = "-XXaltjvm=";
  const Front front = front_of(arguments, dialect);
  std::string folder = alternate ? std::string(*alternate) : vms[0].name();
  const KnownVm* chosen = nullptr;

  const auto end =
      arguments.begin() + static_cast<std::ptrdiff_t>(std::min(front.end, arguments.size()));
  Arguments others;
  for (auto argument = arguments.begin(); argument != end; ++argument) {
    const bool is_option = std::ranges::binary_search(
        front.options, static_cast<std::size_t>(argument - arguments.begin()));
    if (const KnownVm* const vm = is_option ? find_vm(vms, *argument) : nullptr) {
      chosen = vm;
    } else if (is_option && argument->starts_with(kAlternate)) {
      folder = argument->substr(kAlternate.size());
      chosen = nullptr;
    } else {
      others.push_back(std::move(*argument));
    }
  }
  arguments.erase(std::ranges::move(others, arguments.begin()).out, end);
  if (chosen != nullptr) return resolve(vms, chosen, warnings);
  return folder;
}

bool is_server_class_machine() {
  constexpr long kMemory = (2048L - 256) << 20;
  return sysconf(_SC_NPROCESSORS_CONF) >= 2 &&
         sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) >= kMemory;
}

}  // namespace hotprims::launcher
