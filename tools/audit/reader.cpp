#include "tools/audit/reader.hpp"

#include <algorithm>
#include <atomic>
#include <fstream>
#include <variant>

#include "hotprims/descriptor.hpp"
#include "launcher/jdk/choice.hpp"
#include "tools/audit/jni_name.hpp"
#include "tools/classes/folder.hpp"
#include "tools/classes/open.hpp"
#include "tools/classfile/checks.hpp"
#include "tools/classfile/modified_utf8.hpp"
#include "tools/support/in_order.hpp"

namespace hotprims::audit {
namespace {

namespace fs = std::filesystem;
using classes::Entry;

// An entry keeps its archive open, and perhaps in memory, until it is read.
constexpr int kMostCores = 8;

// Methods can share their names, so that a small class stands for a vast report.
constexpr std::size_t kMostNamesInAClass = std::size_t{8} << 20U;
constexpr std::size_t kMostNames = std::size_t{64} << 20U;

using Content = std::variant<Error, NativeClass, LibraryFile, UnreadFile>;

Error too_many_names(const Entry& entry, std::string_view whose, std::size_t limit) {
  return error(entry.display_name(), ": ", whose, " native methods have over ", limit >> 20U,
               " MiB of names and descriptors");
}

bool is_library_name(std::string_view name) {
  return is_shared_object_name(name) || name.ends_with(".dll") || name.ends_with(".dylib") ||
         name.ends_with(".jnilib") || name.ends_with(".a");
}

bool is_wanted(const Entry& entry) {
  // macOS writes a file's attributes to a file of such a name.
  const bool is_attributes = simple_name(entry.path).starts_with("._");
  return (entry.is_class() || is_library_name(entry.path)) && !is_attributes;
}

Names jni_names_in(std::string_view bytes) {
  Names names;
  if (bytes.contains("JNI_OnLoad")) names.emplace("JNI_OnLoad");
  for (auto at = bytes.find("Java_"); at != std::string_view::npos; at = bytes.find("Java_", at)) {
    at += names.emplace(bytes.substr(at, bytes.find('\0', at) - at)).first->size();
  }
  return names;
}

bool calls_jna_register(const classfile::ConstantPool& pool) {
  for (std::size_t i = 1; i < pool.size(); ++i) {
    if (pool[i].tag == classfile::Tag::kMethodref &&
        pool.text(pool[i].first()).ends_with("sun/jna/Native") &&
        pool.text(pool[pool[i].second()].first()) == "register") {
      return true;
    }
  }
  return false;
}

Result<void> write_file(const fs::path& path, classfile::ByteView bytes) {
  std::error_code ignored;
  fs::create_directories(path.parent_path(), ignored);
  std::ofstream file(path, std::ios::binary);
  if (file << classfile::as_text(bytes) << std::flush) return success();
  return error("cannot write ", path.native());
}

class Reader {
 public:
  explicit Reader(std::optional<fs::path> scratch) : scratch_(std::move(scratch)) {}

  Result<void> add_path(const std::string& path) {
    // A JDK's home may hold the same files again as jmods, and much that is no part of it.
    std::error_code ignored;
    const auto jdk = launcher::jdk_at(path);
    if (!jdk || !fs::equivalent(jdk.value().home, path, ignored)) return add_source(path);
    if (!jdk.value().has_modules()) return add_source(jdk.value().lib.parent_path());
    BOOST_OUTCOME_TRYV(add_source(jdk.value().lib / "modules"));
    return add_source(jdk.value().lib);
  }

  Result<void> add_library(const std::string& path) {
    std::error_code failure;
    const bool is_file = fs::is_regular_file(path, failure);
    if (!is_file) return error(path, ": ", failure ? failure.message() : "it is not a file");
    const auto entry = classes::open_single_file(path)->find(fs::path(path).filename().native(), 0);
    if (!entry) return error(path, ": it cannot be read");
    Content content = read_library_file(*entry);
    if (auto* const file = std::get_if<LibraryFile>(&content)) file->place = file->origin = "";
    if (const auto* const file = std::get_if<UnreadFile>(&content)) {
      if (file->is_damaged || file->reason == kNoLibrary) return error(path, ": ", file->reason);
    }
    return keep(std::move(content));
  }

  Inputs finish() && {
    std::ranges::stable_sort(inputs_.classes, {}, &NativeClass::identity);
    std::vector<NativeClass> distinct;
    for (NativeClass& type : inputs_.classes) {
      if (!distinct.empty() && distinct.back().identity() == type.identity()) {
        distinct.back().origins.merge(type.origins);
      } else {
        distinct.push_back(std::move(type));
      }
    }
    inputs_.classes = std::move(distinct);
    if (scratch_) inputs_.class_path.push_back(*scratch_ / "classes");
    return std::move(inputs_);
  }

 private:
  static constexpr std::string_view kNoLibrary = "it is in no library format that we know";

  Result<void> add_source(const std::string& path) {
    const classes::SourcePtr source = BOOST_OUTCOME_TRYX(classes::open(path));
    const bool fits_class_path = !path.contains(':') && !path.ends_with(".class");
    on_class_path_ = fits_class_path ? source.get() : nullptr;
    if (fits_class_path) inputs_.class_path.push_back(path);

    return read_all(*source);
  }

  Result<void> read_all(const classes::Source& source) {
    Result<void> outcome = success();
    const auto deliver = [&](Content content) {
      if (outcome) outcome = keep(std::move(content));
    };
    {
      // With copies to write, the order decides which of two namesakes is kept.
      tools::InOrder<Content> jobs(deliver,
                                   scratch_ ? 1 : std::min(os::allowed_cores(), kMostCores));
      classes::walk(source, [&](Result<Entry> entry) {
        if (!outcome || (entry && !is_wanted(entry.value()))) return;
        jobs.add([this, one = std::move(entry)]() -> Content {
          if (!one) return one.error();
          return one.value().is_class() ? read_class(one.value()) : read_library_file(one.value());
        });
      });
    }
    return outcome;
  }

  Content read_class(const Entry& entry) {
    const auto bytes = entry.read();
    if (!bytes) return bytes.error();
    const auto file = classfile::read_checked(bytes.value());
    if (!file) return error(entry.display_name(), ": ", file.error().message);
    const classfile::ConstantPool& pool = file.value().pool;

    NativeClass type{
        std::string(file.value().name()), std::string(pool.text(file.value().super_class)), {}};
    std::size_t names = 0;
    for (const classfile::Member& method : file.value().methods) {
      if ((method.access & classfile::kNative) == 0) continue;
      names +=
          type.name.size() + pool.text(method.name).size() + pool.text(method.descriptor).size();
      if (names > kMostNamesInAClass) return too_many_names(entry, "its", kMostNamesInAClass);
      type.natives.push_back({std::string(pool.text(method.name)),
                              std::string(pool.text(method.descriptor)),
                              (method.access & classfile::kStatic) != 0});
      if (!is_method_descriptor(type.natives.back().descriptor)) {
        return error(entry.display_name(), ": ",
                     classfile::error_at(method.offset, "a descriptor is malformed").message);
      }
    }
    all_names_ += names;
    if (all_names_ > kMostNames) {
      return too_many_names(entry, "with it, all", kMostNames);
    }
    if (names > 0) type.origins = {entry.source->location()};
    std::ranges::sort(type.natives);
    type.uses_jna = !type.natives.empty() && calls_jna_register(pool);
    if (const auto copied = copy_class(entry, type.name, bytes.value()); !copied) {
      return copied.error();
    }
    return type;
  }

  // For one within a nested jar, a jmod, BOOT-INF/classes and so on.
  Result<void> copy_class(const Entry& entry, const std::string& name, classfile::ByteView bytes) {
    if (!scratch_ || is_jdk_class(name) || entry.release != 0) return success();
    const std::string file = concat(classfile::to_utf8(name), ".class");
    const bool is_in_place = entry.source.get() == on_class_path_ && entry.path == file;
    // No VM takes a name with a dot, and so none leads out of the folder.
    if (is_in_place || name.contains('.')) return success();
    const fs::path path = concat(scratch_->native(), "/classes/", file);
    std::error_code ignored;
    return fs::exists(path, ignored) ? success() : write_file(path, bytes);
  }

  Content read_library_file(const Entry& entry) {
    const std::string name = entry.display_name();
    const std::string& origin = entry.source->location();
    auto bytes = entry.read();
    if (!bytes) return bytes.error();
    const auto format = format_of(classfile::as_text(bytes.value()));
    if (!format) return UnreadFile{name, std::string(kNoLibrary)};
    if (format != "ELF") {
      return UnreadFile{name, concat("its format is ", *format), false,
                        jni_names_in(classfile::as_text(bytes.value())), origin};
    }
    auto library = read_library(bytes.value());
    if (!library) return UnreadFile{name, library.error().message, true, {}, origin};

    LibraryFile file{name, entry.path, std::move(library).value(), origin};
    if (entry.source->kind() == classes::Source::Kind::kFolder) {
      std::error_code ignored;
      file.on_disk = fs::absolute(name, ignored);
    } else if (scratch_) {
      file.on_disk = *scratch_ / concat(++copies_) / file.file_name();
      if (const auto done = write_file(file.on_disk, bytes.value()); !done) return done.error();
    }
    return file;
  }

  Result<void> keep(Content content) {
    if (auto* const failure = std::get_if<Error>(&content)) return std::move(*failure);
    if (auto* const file = std::get_if<UnreadFile>(&content)) {
      // Only AIX loads libraries from archives.
      if (file->name.ends_with(".a") && file->reason == kNoLibrary) return success();
      inputs_.unread.push_back(std::move(*file));
    } else if (auto* const library = std::get_if<LibraryFile>(&content)) {
      // It may have been named twice, or both named and met in a folder.
      std::error_code ignored;
      const fs::path folder =
          fs::weakly_canonical(fs::absolute(library->name, ignored).parent_path(), ignored);
      if (library_names_
              .insert(folder.empty() ? library->name
                                     : concat(folder.native(), "/", library->file_name()))
              .second) {
        inputs_.libraries.push_back(std::move(*library));
      }
    } else if (auto* const type = std::get_if<NativeClass>(&content)) {
      inputs_.superclasses.emplace(type->name, type->superclass);
      if (!type->natives.empty()) inputs_.classes.push_back(std::move(*type));
    }
    return success();
  }

  std::optional<fs::path> scratch_;
  const classes::Source* on_class_path_ = nullptr;
  int copies_ = 0;
  std::atomic<std::size_t> all_names_{0};
  std::set<std::string> library_names_;
  Inputs inputs_;
};

}  // namespace

Result<Inputs> read_inputs(std::span<const std::string> paths,
                           std::span<const std::string> libraries,
                           const std::optional<fs::path>& scratch) {
  Reader reader(scratch);
  for (const std::string& path : libraries) {
    BOOST_OUTCOME_TRYV(reader.add_library(path));
  }
  for (const std::string& path : paths) {
    BOOST_OUTCOME_TRYV(reader.add_path(path));
  }
  return std::move(reader).finish();
}

}  // namespace hotprims::audit
