#include "tools/support/output.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "prims/base/log.hpp"

namespace hotprims::tools {

int fail(const Error& cause) {
  log::warn(cause.message);
  return kTrouble;
}

int finish(std::string_view text, int status) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) {
    return status;
  }
  if (errno == EPIPE) return kTrouble;  // The reader has seen enough.
  return fail(error("cannot write the output: ", std::strerror(errno)));
}

}  // namespace hotprims::tools
