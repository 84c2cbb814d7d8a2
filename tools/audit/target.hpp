#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "launcher/jdk/jdk.hpp"
#include "prims/base/result.hpp"
#include "tools/audit/linkage.hpp"
#include "tools/audit/processor.hpp"

namespace hotprims::audit {

// "GLIBC_2.17" is {2, 17}. Empty for a name that does not end in numbers.
std::vector<std::int64_t> numbers_of_version(std::string_view name);

// The system on which libraries are to load. Nothing of it is run.
class Target {
 public:
  // Where a library is looked for: on this machine, or within the target.
  struct Folder {
    std::filesystem::path path;
    bool is_here = false;
  };

  struct Installed {
    Folder folder;
    Processor processor;
    Linkage linkage;
  };

  // This machine if `name` is empty. Otherwise a root folder, or "glibc-VERSION" or "musl",
  // either with "-PROCESSOR" after it unless that is ours.
  static Result<Target> named(const std::string& name);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool has_musl() const { return has_musl_; }
  [[nodiscard]] bool has(Processor processor) const { return processor_ == processor; }
  [[nodiscard]] const std::vector<std::int64_t>& glibc() const { return glibc_; }

  // Otherwise only its C library is known, and this machine's glibc stands in for the names in it.
  [[nodiscard]] bool has_files() const { return has_files_; }

  // Null unless it is this machine, and has one. To find it may take a run of a script.
  const launcher::Jdk* jdk();

  [[nodiscard]] bool is_part_of_libc(std::string_view library) const;

  // Null if it is not there. The loader takes DT_RPATH `first`, and DT_RUNPATH after its variable.
  const Installed* find(const std::string& library, Processor processor,
                        const std::vector<Folder>& first, const std::vector<Folder>& later);

  // Null unless it is a library for that processor.
  const Installed* read(const Folder& folder, const std::filesystem::path& file,
                        Processor processor);

 private:
  void note_folders();
  Result<void> look_into_root();
  [[nodiscard]] std::filesystem::path within_root(const std::filesystem::path& path) const;

  std::string name_;
  bool is_this_machine_ = false;
  bool has_musl_ = false;
  bool has_files_ = true;
  std::filesystem::path root_ = "/";
  std::optional<Processor> processor_;
  std::vector<std::int64_t> glibc_;
  std::filesystem::path musl_;
  std::vector<Folder> from_variable_;
  std::multimap<std::string, Folder> in_cache_;
  std::vector<Folder> usual_;
  std::optional<Result<launcher::Jdk>> jdk_;  // once it has been looked for
  std::map<std::filesystem::path, std::optional<Installed>> files_;
};

}  // namespace hotprims::audit
