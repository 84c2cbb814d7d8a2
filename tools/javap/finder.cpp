#include "tools/javap/finder.hpp"

#include <algorithm>
#include <filesystem>

#include "launcher/java/class_path.hpp"
#include "launcher/jdk/choice.hpp"
#include "prims/os/environment.hpp"
#include "tools/classes/open.hpp"
#include "tools/classfile/signature.hpp"
#include "tools/javap/url.hpp"

namespace hotprims::javap {
namespace {

namespace fs = std::filesystem;
using Manifests = SearchPath::Manifests;

std::vector<std::string> parts_of(std::string_view path, std::string_view for_empty) {
  std::vector<std::string> parts;
  for (const std::string_view part : split(path, ':')) {
    parts.emplace_back(part.empty() ? for_empty : part);
  }
  return parts;
}

// JDK 8 has more jars than rt.jar, but most classes are in that one.
std::vector<std::string> jars_of_jdk_8(const launcher::Jdk& jdk) {
  const fs::path lib = jdk.lib.parent_path();
  std::vector<std::string> jars{lib / "rt.jar"};
  for (const fs::path& folder : {lib, lib / "ext"}) {
    for (std::string& path : children_of(folder)) {
      if (path.ends_with(".jar")) jars.push_back(std::move(path));
    }
  }
  return jars;
}

bool is_file(std::string_view path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

Result<classes::Entry> class_file_at(const std::string& path) {
  const classes::SourcePtr source = BOOST_OUTCOME_TRYX(classes::open(path));
  auto entry = source->find(fs::path(path).filename().native(), 0);
  if (!entry) return error(path, ": it is not a file");
  return *std::move(entry);
}

// `url` is "jar:file:app.jar!/a/B.class", and may lead through nested archives.
Result<Found> find_in_jar(const std::string& jar, std::string_view inside, std::string_view url) {
  if (!is_file(jar)) return error("file not found: ", jar);
  classes::SourcePtr source = BOOST_OUTCOME_TRYX(classes::open(jar));
  for (int depth = 0; depth <= classes::kDeepestNesting; ++depth) {
    const std::size_t end = inside.find("!/");
    const auto entry = source->find(percent_decoded(inside.substr(0, end)), 0);
    if (!entry) break;
    if (end == std::string_view::npos) {
      return Found{*entry, std::string(url), classes::File(jar).modified()};
    }
    source = BOOST_OUTCOME_TRYX(classes::open(*entry));
    inside.remove_prefix(end + 2);
  }
  return error("file not found: JAR entry not found in jar file");
}

}  // namespace

Finder::Finder(const Places& places) : release_(places.release) {
  const std::string class_path =
      places.class_path.value_or(std::string(os::variable("CLASSPATH").value_or(".")));
  class_path_ = {parts_of(launcher::expand_wildcards(class_path), "."), Manifests::kFollow};
  open_jdk(places);
  if (places.boot_class_path) {
    boot_path_ = {parts_of(*places.boot_class_path, ""), Manifests::kIgnore};
  }
}

Result<Finder> Finder::create(const Places& places) {
  Finder finder(places);
  if (places.module) {
    BOOST_OUTCOME_TRYV(finder.choose_module(places, *places.module));
  }
  return finder;
}

void Finder::open_jdk(const Places& places) {
  const bool wants_none = places.system == "none";
  // Without modules javap still has its own JDK, as the boot class path.
  if (wants_none && (places.boot_class_path || places.module)) return;
  fs::path modules = fs::path(places.system.value_or("")) / "lib/modules";
  if (!places.system || wants_none) {
    const auto jdk = launcher::find_jdk();
    if (!jdk) {
      jdk_failure_ = jdk.error();
      return;
    }
    if (!jdk.value().has_modules()) {
      boot_path_ = {jars_of_jdk_8(jdk.value()), Manifests::kIgnore};
      return;
    }
    modules = jdk.value().lib / "modules";
  }
  auto image = classes::Image::open(modules);
  if (image) {
    image_ = std::move(image).value();
  } else {
    jdk_failure_ = image.error();
  }
}

Result<void> Finder::choose_module(const Places& places, const std::string& name) {
  auto path = find_on_module_path(places.upgrade_module_path.value_or(""), name);
  const bool is_system = !path && image_ && image_->find_in(name, "module-info.class");
  if (!path && !is_system) path = find_on_module_path(places.module_path.value_or(""), name);
  if (!path && !is_system) return error("Cannot find module ", name);
  boot_path_ = {};
  class_path_ = path ? SearchPath({*path}, Manifests::kIgnore) : SearchPath();
  if (is_system) {
    system_module_ = name;
  } else {
    image_ = nullptr;
  }
  return success();
}

// Even "Foo.class" is first a name: Scala 2.11 has many a class Foo$class.
Result<std::optional<Found>> Finder::find(std::string_view argument) {
  const bool has_suffix = argument.ends_with(".class");
  const bool names_file = has_suffix && is_file(argument);
  for (std::string name(argument);;) {
    if (auto entry = BOOST_OUTCOME_TRYX(find_by_name(name, names_file))) {
      return Found{*std::move(entry)};
    }
    const std::size_t dot = name.rfind('.');
    if (dot == std::string::npos) break;
    name[dot] = '$';
  }
  if (names_file) return Found{BOOST_OUTCOME_TRYX(class_file_at(std::string(argument)))};
  if (!has_suffix) return std::nullopt;
  return find_by_url(argument);
}

Result<std::optional<classes::Entry>> Finder::find_by_name(std::string_view name, bool names_file) {
  const std::string file = classfile::slashed(name) + ".class";
  // No JDK has a class of that name, and JDK 8's jars are slow to open.
  if (!names_file) {
    std::optional<classes::Entry> entry;
    if (image_) {
      entry = system_module_ ? image_->find_in(*system_module_, file) : image_->find(file, 0);
    }
    if (!entry) entry = BOOST_OUTCOME_TRYX(boot_path_.find(file, release_));
    if (entry) return entry;
  }
  return class_path_.find(file, release_);
}

Result<std::optional<Found>> Finder::find_by_url(std::string_view url) const {
  if (const auto path = path_of_file_url(url)) {
    if (!is_file(*path)) return error("file not found: ", *path, " (No such file or directory)");
    return Found{BOOST_OUTCOME_TRYX(class_file_at(*path)), *path};
  }
  if (const std::size_t end = url.find("!/");
      url.starts_with("jar:") && end != std::string_view::npos) {
    if (const auto jar = path_of_file_url(url.substr(4, end - 4))) {
      return BOOST_OUTCOME_TRYX(find_in_jar(*jar, url.substr(end + 2), url));
    }
  }
  if (url.starts_with("jrt:/") && image_) {
    const std::string path = percent_decoded(url.substr(5));
    const std::size_t slash = path.find('/');
    const auto entry = image_->find_in(path.substr(0, slash), path.substr(slash + 1));
    if (!entry) return error("IO error reading ", url, ": ", path, " not found");
    return Found{*entry, std::string(url), 0};
  }
  if (url.contains("://") && !url.starts_with("jar:file:")) {
    return error(url, ": only URLs of local files are supported");
  }
  return std::nullopt;
}

}  // namespace hotprims::javap
