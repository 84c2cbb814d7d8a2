#pragma once

#include <cstdint>
#include <ctime>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "prims/base/result.hpp"
#include "tools/classfile/bytes.hpp"

// Where class files, and the files that are shipped with them, come from. open.hpp makes sources.
// Everything here may be used by several threads at once.
namespace hotprims::classes {

using classfile::Bytes;

inline constexpr std::uint64_t kLargestEntry = std::uint64_t{2} << 30U;

class Source;

// A file in a source, which it keeps open.
struct Entry {
  std::shared_ptr<const Source> source;
  std::string path;            // within the source: "META-INF/versions/11/a/B.class"
  std::size_t name_start = 0;  // where name() starts in `path`
  int release = 0;             // the N of META-INF/versions/N in a multi-release jar, or else 0
  std::uint64_t size = 0;
  std::uint64_t place = 0;  // for the source to find it again

  // What a class loader would ask for: "a/B.class". That is `path` without the version folder of a
  // multi-release jar, the "classes/" of a jmod, or the module in a JDK's image.
  [[nodiscard]] std::string_view name() const { return std::string_view(path).substr(name_start); }
  [[nodiscard]] bool is_class() const { return path.ends_with(".class"); }

  // For a person: "app.jar!/BOOT-INF/lib/x.jar!/a/B.class".
  [[nodiscard]] std::string display_name() const;

  // An error starts with display_name(). A class may have classfile::kLargestClassFile bytes, and
  // anything else kLargestEntry.
  [[nodiscard]] Result<Bytes> read() const;
};

// Gets each entry, or the reason why a part of the source cannot be listed.
using Visitor = std::function<void(Result<Entry>)>;

class Source : public std::enable_shared_from_this<Source> {
 public:
  enum class Kind { kFolder, kArchive, kImage };

  Source(Kind kind, std::string location) : kind_(kind), location_(std::move(location)) {}
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  [[nodiscard]] Kind kind() const { return kind_; }

  // The path that it was opened by, or for a nested archive the display name of its entry.
  [[nodiscard]] const std::string& location() const { return location_; }

  // The entry with this Entry::name(). Of a multi-release jar's versions it is the latest up to
  // `release`. Nested archives are not searched.
  [[nodiscard]] virtual std::optional<Entry> find(std::string_view name, int release) const = 0;

  // Visits the source's own files, in a fixed order. walk() in open.hpp enters archives too.
  virtual void list(const Visitor& visit) const = 0;

  [[nodiscard]] virtual std::time_t modified(const Entry& entry) const = 0;

 private:
  friend Entry;

  [[nodiscard]] virtual Result<Bytes> read(const Entry& entry) const = 0;

  Kind kind_;
  std::string location_;
};

using SourcePtr = std::shared_ptr<const Source>;

}  // namespace hotprims::classes
