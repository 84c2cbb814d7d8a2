#include "tools/javap/search_path.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "tools/classes/manifest.hpp"
#include "tools/classes/open.hpp"
#include "tools/classfile/attributes.hpp"
#include "tools/classfile/modified_utf8.hpp"
#include "tools/javap/url.hpp"

namespace hotprims::javap {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kModuleInfo = "module-info.class";

// The URLs of a manifest's Class-Path, which may be relative to the jar.
std::vector<std::string> class_path_of(const classes::Source& jar) {
  std::vector<std::string> paths;
  const std::string urls = classes::manifest_attribute(jar, "Class-Path").value_or("");
  std::error_code ignored;
  const fs::path folder = fs::absolute(jar.location(), ignored).parent_path();
  for (const std::string_view url : split(urls, ' ')) {
    const auto path = !url.contains(':') ? percent_decoded(url) : path_of_file_url(url);
    if (!path || path->empty()) continue;
    paths.push_back(path->starts_with('/') ? fs::path(*path) : (folder / *path).lexically_normal());
  }
  return paths;
}

std::optional<std::string> declared_name(const classes::Source& source) {
  const auto entry = source.find(kModuleInfo, INT32_MAX);
  if (!entry) return std::nullopt;
  const auto bytes = entry->read();
  if (!bytes) return std::nullopt;
  const auto read = classfile::read_checked(bytes.value());
  if (!read) return std::nullopt;
  const classfile::ClassFile& file = read.value();
  const auto* const attribute = file.find_attribute(file.attributes, "Module");
  if (attribute == nullptr) return std::nullopt;
  const auto module = classfile::decode(file.pool, *attribute, classfile::read_module);
  if (!module) return std::nullopt;
  return classfile::to_utf8(file.pool.text(module.value().self.name));
}

// As java.lang.module.ModuleFinder names a plain jar: "foo-bar-1.2" is "foo.bar".
std::string automatic_name(std::string_view stem) {
  std::string name;
  for (std::size_t i = 0; i < stem.size(); ++i) {
    const std::size_t past_digits =
        std::min(stem.size(), stem.find_first_not_of("0123456789", i + 1));
    if (stem[i] == '-' && past_digits > i + 1 &&
        (past_digits == stem.size() || stem[past_digits] == '.')) {
      break;
    }
    if (std::isalnum(static_cast<unsigned char>(stem[i])) != 0) {
      name += stem[i];
    } else if (!name.empty() && !name.ends_with('.')) {
      name += '.';
    }
  }
  if (name.ends_with('.')) name.pop_back();
  return name;
}

std::optional<std::string> module_name_of(const std::string& path) {
  const auto source = classes::open(path);
  if (!source) return std::nullopt;
  auto name = declared_name(*source.value());
  if (name || !path.ends_with(".jar")) return name;
  return classes::manifest_attribute(*source.value(), "Automatic-Module-Name")
      .value_or(automatic_name(fs::path(path).stem().native()));
}

}  // namespace

Result<std::optional<classes::Entry>> SearchPath::find(std::string_view name, int release) {
  for (std::size_t next = 0; next < opened_.size() || !unopened_.empty() || failure_;) {
    if (next == opened_.size()) {
      BOOST_OUTCOME_TRYV(open_next());
    } else if (auto entry = opened_[next++]->find(name, release)) {
      return entry;
    }
  }
  return std::nullopt;
}

Result<void> SearchPath::open_next() {
  if (failure_) return *failure_;
  const std::string path = std::move(unopened_.front());
  unopened_.pop_front();
  std::error_code missing;
  const fs::path real = fs::canonical(path, missing);
  if (missing || path.ends_with(".class") || !seen_.insert(real).second) return success();

  const auto source = classes::open(path);
  if (!source) {
    if (!path.ends_with(".jar") && !path.ends_with(".zip")) return success();
    return failure_.emplace(source.error());
  }
  opened_.push_back(source.value());
  if (manifests_ == Manifests::kFollow &&
      source.value()->kind() == classes::Source::Kind::kArchive) {
    const std::vector<std::string> more = class_path_of(*source.value());
    unopened_.insert(unopened_.begin(), more.begin(), more.end());
  }
  return success();
}

std::optional<std::string> find_on_module_path(std::string_view module_path,
                                               std::string_view name) {
  for (const std::string_view part : split(module_path, ':')) {
    const std::string path(part);
    std::error_code ignored;
    const bool holds_modules =
        fs::is_directory(path, ignored) && !exists(fs::path(path) / kModuleInfo, ignored);
    for (const std::string& candidate : holds_modules ? children_of(path) : std::vector{path}) {
      if (module_name_of(candidate) == name) return candidate;
    }
  }
  return std::nullopt;
}

std::vector<std::string> children_of(const std::string& folder) {
  std::vector<std::string> paths;
  std::error_code failure;
  for (fs::directory_iterator child(folder, failure); !failure && child != fs::directory_iterator();
       child.increment(failure)) {
    paths.push_back(child->path());
  }
  std::ranges::sort(paths);
  return paths;
}

}  // namespace hotprims::javap
