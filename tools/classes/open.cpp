#include "tools/classes/open.hpp"

#include <filesystem>

#include "tools/classes/archive.hpp"
#include "tools/classes/folder.hpp"
#include "tools/classes/image.hpp"

namespace hotprims::classes {
namespace {

Result<SourcePtr> open_nested(const Entry& entry, int depth, std::uint64_t& bytes_left) {
  if (entry.source->kind() == Source::Kind::kFolder) {
    bytes_left = kMostNestedBytes;
    return open(entry);
  }
  if (depth >= kDeepestNesting) {
    return error(entry.display_name(), ": archives are nested more than ", kDeepestNesting,
                 " deep");
  }
  // Even an empty archive takes time to open.
  const std::uint64_t cost = std::max<std::uint64_t>(entry.size, 64U << 10U);
  if (cost > bytes_left) {
    bytes_left = 0;
    return error(entry.display_name(), ": the nested archives come to more than ",
                 kMostNestedBytes >> 30U, " GiB");
  }
  bytes_left -= cost;
  return open(entry);
}

// NOLINTNEXTLINE(misc-no-recursion): kDeepestNesting bounds it.
void walk(const Source& source, const Visitor& visit, int depth, std::uint64_t& bytes_left) {
  source.list([&](Result<Entry> entry) {
    if (!entry || !is_archive_name(entry.value().path)) return visit(std::move(entry));
    const auto nested = open_nested(entry.value(), depth, bytes_left);
    if (!nested) return visit(nested.error());
    walk(*nested.value(), visit, depth + (source.kind() == Source::Kind::kFolder ? 0 : 1),
         bytes_left);
  });
}

}  // namespace

Result<SourcePtr> open(const std::string& path) {
  std::error_code failure;
  const auto status = std::filesystem::status(path, failure);
  if (failure) return error(path, ": ", failure.message());
  if (is_directory(status)) return open_folder(path);
  if (!is_regular_file(status)) return error(path, ": it is neither a file nor a folder");
  if (path.ends_with(".class")) return open_single_file(path);
  if (!is_image(path)) return open_archive(path);
  return SourcePtr(BOOST_OUTCOME_TRYX(Image::open(path)));
}

Result<SourcePtr> open(const Entry& archive) {
  if (archive.source->kind() == Source::Kind::kFolder) return open_archive(archive.display_name());
  return open_archive(archive.display_name(), BOOST_OUTCOME_TRYX(archive.read()));
}

Result<SourcePtr> open_jdk(const launcher::Jdk& jdk) {
  // JDK 8 keeps libjava.so in a folder for the processor.
  return open(jdk.has_modules() ? jdk.lib / "modules" : jdk.lib.parent_path() / "rt.jar");
}

bool is_archive_name(std::string_view name) {
  return name.ends_with(".jar") || name.ends_with(".war") || name.ends_with(".ear") ||
         name.ends_with(".jmod");
}

void walk(const Source& source, const Visitor& visit) {
  std::uint64_t bytes_left = kMostNestedBytes;
  walk(source, visit, 0, bytes_left);
}

}  // namespace hotprims::classes
