#include "tests/support/embedded_vm.hpp"

#include <dlfcn.h>

#include "launcher/java/jdk.hpp"
#include "launcher/java/run.hpp"
#include "prims/os/shared_library.hpp"

namespace hotprims::testing {

Result<JNIEnv*> start_vm(const std::vector<std::string>& options) {
  const auto path = BOOST_OUTCOME_TRYX(launcher::find_libjvm({}));
  const auto libjvm = BOOST_OUTCOME_TRYX(os::SharedLibrary::load(path, RTLD_NOW | RTLD_LOCAL));
  return launcher::create_vm(libjvm, options);
}

}  // namespace hotprims::testing
