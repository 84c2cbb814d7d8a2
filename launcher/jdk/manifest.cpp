#include "launcher/jdk/manifest.hpp"

#include <dlfcn.h>

#include "launcher/jdk/vm.hpp"

namespace hotprims::launcher {

Result<std::string> manifest_attribute(const Jdk& jdk, const std::string& jar,
                                       std::string_view name) {
  using Visit = void(const char* name, const char* value, void* context);
  constexpr int kCannotOpen = -1;
  const auto libjli = BOOST_OUTCOME_TRYX(load_jdk_library(jdk.libjli(), RTLD_LAZY));
  auto* const visit_all =
      BOOST_OUTCOME_TRYX(libjli.symbol<int(const char*, Visit*, void*)>("JLI_ManifestIterate"));

  struct Search {
    std::string_view name;
    std::string value;
  } search{name, ""};
  Visit* const visit = [](const char* found, const char* value, void* context) {
    if (auto& own = *static_cast<Search*>(context); own.name == found) own.value = value;
  };
  const int status = visit_all(jar.c_str(), visit, &search);
  if (status == kCannotOpen) return error("Error: Unable to access jarfile ", jar);
  if (status != 0) return error("Error: Invalid or corrupt jarfile ", jar);
  return search.value;
}

}  // namespace hotprims::launcher
