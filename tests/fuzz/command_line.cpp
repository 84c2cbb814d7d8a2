#include <cstdint>
#include <cstdlib>

#include "launcher/java/arg_file.hpp"
#include "launcher/java/arguments.hpp"
#include "launcher/java/plan.hpp"
#include "launcher/java/vm_choice.hpp"

// All that the launcher parses. The one text serves as an argument file, as JDK_JAVA_OPTIONS and
// as jvm.cfg.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace launcher = hotprims::launcher;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const launcher::Dialect dialect{8 + static_cast<int>(size % 21)};
  launcher::Warnings warnings;

  launcher::Arguments arguments = launcher::split_arg_file(text, dialect);
  if (arguments.size() > size) std::abort();
  if (text.contains('/')) return 0;  // @file and dir/* would roam the disk.

  static_cast<void>(launcher::expand_arguments(arguments, text, dialect, warnings));
  static_cast<void>(launcher::expand_arguments(arguments, {}, dialect, warnings));
  if (const auto vms = launcher::parse_jvm_cfg(text, "jvm.cfg", dialect, warnings)) {
    static_cast<void>(launcher::choose_vm(vms.value(), arguments, {}, dialect, warnings));
  }
  const auto plan = launcher::plan_launch(arguments, {}, dialect, warnings);
  if (plan ? plan.value().vm_options.empty() : plan.error().message.empty()) std::abort();
  return 0;
}
