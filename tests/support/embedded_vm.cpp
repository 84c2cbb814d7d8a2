#include "tests/support/embedded_vm.hpp"

#include <dlfcn.h>

#include "launcher/jdk/choice.hpp"
#include "launcher/jdk/vm.hpp"

namespace hotprims::testing {

Result<JNIEnv*> start_vm(const std::vector<std::string>& options) {
  const auto jdk = BOOST_OUTCOME_TRYX(launcher::find_jdk());
  const auto libjvm = BOOST_OUTCOME_TRYX(
      launcher::load_jdk_library(jdk.lib / "server/libjvm.so", RTLD_NOW | RTLD_LOCAL));
  return launcher::create_vm(libjvm, options);
}

}  // namespace hotprims::testing
