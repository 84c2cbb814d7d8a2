#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

#include "tools/classes/open.hpp"

// Jars, jmods and module images.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace classes = hotprims::classes;
  static const int file = memfd_create("fuzzed", 0);
  if (ftruncate(file, 0) != 0 || pwrite(file, data, size, 0) < 0) std::abort();
  const auto source = classes::open(hotprims::concat("/proc/self/fd/", file));
  if (!source) return 0;

  static_cast<void>(source.value()->find("java/lang/Object.class", 25));
  classes::walk(*source.value(), [](const hotprims::Result<classes::Entry>& found) {
    if (!found) return;
    const classes::Entry& entry = found.value();
    static_cast<void>(entry.source->find(entry.name(), 25));
    static_cast<void>(entry.source->modified(entry));
    const auto bytes = entry.read();
    if (bytes && bytes.value().size() != entry.size) std::abort();
  });
  return 0;
}
