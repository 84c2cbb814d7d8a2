#include "tools/classes/source.hpp"

#include <sys/mman.h>

#include "tools/classfile/class_file.hpp"

namespace hotprims::classes {
namespace {

// A vector that gets no memory ends the process, and names no file. This asks for twice the size,
// which covers the compressed bytes, and touches none of it.
bool has_memory_for(std::uint64_t size) {
  if (size < std::uint64_t{4} << 20U) return true;
  void* const trial =
      mmap(nullptr, 2 * size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return trial != MAP_FAILED && munmap(trial, 2 * size) == 0;
}

}  // namespace

std::string Entry::display_name() const {
  const std::string& location = source->location();
  if (source->kind() != Source::Kind::kFolder) return concat(location, "!/", path);
  return concat(location, location.empty() || location.ends_with('/') ? "" : "/", path);
}

Result<Bytes> Entry::read() const {
  const std::uint64_t limit = is_class() ? classfile::kLargestClassFile : kLargestEntry;
  if (size > limit) return error(display_name(), ": it is larger than ", limit >> 20U, " MiB");
  if (!has_memory_for(size)) {
    return error(display_name(), ": there is not enough memory for its ", size >> 20U, " MiB");
  }
  auto bytes = source->read(*this);
  if (!bytes) return error(display_name(), ": ", bytes.error().message);
  return bytes;
}

}  // namespace hotprims::classes
