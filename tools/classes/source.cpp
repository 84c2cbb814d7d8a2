#include "tools/classes/source.hpp"

#include "tools/classfile/class_file.hpp"

namespace hotprims::classes {

std::string Entry::display_name() const {
  const std::string& location = source->location();
  if (source->kind() != Source::Kind::kFolder) return concat(location, "!/", path);
  return concat(location, location.empty() || location.ends_with('/') ? "" : "/", path);
}

Result<Bytes> Entry::read() const {
  const std::uint64_t limit = is_class() ? classfile::kLargestClassFile : kLargestEntry;
  if (size > limit) return error(display_name(), ": it is larger than ", limit >> 20U, " MiB");
  auto bytes = source->read(*this);
  if (!bytes) return error(display_name(), ": ", bytes.error().message);
  return bytes;
}

}  // namespace hotprims::classes
