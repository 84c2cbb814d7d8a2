#include "tools/classes/folder.hpp"

#include <algorithm>
#include <filesystem>
#include <vector>

#include "tools/classes/file.hpp"

namespace hotprims::classes {
namespace {

class Folder final : public Source {
 public:
  Folder(std::string path, std::string only)
      : Source(Kind::kFolder, std::move(path)), only_(std::move(only)) {}

  std::optional<Entry> find(std::string_view name, int /*release*/) const override {
    if (!only_.empty() && name != only_) return std::nullopt;
    Entry entry{.source = shared_from_this(), .path = std::string(name)};
    struct stat status{};
    if (stat(entry.display_name().c_str(), &status) != 0 || !S_ISREG(status.st_mode)) {
      return std::nullopt;
    }
    entry.size = static_cast<std::uint64_t>(status.st_size);
    return entry;
  }

  void list(const Visitor& visit) const override {
    std::vector<std::string> pending{only_};  // The next is last. A folder is "" or ends in '/'.
    while (!pending.empty()) {
      const std::string name = std::move(pending.back());
      pending.pop_back();
      if (name.empty() || name.ends_with('/')) {
        if (const auto added = add_children(name, pending); !added) visit(added.error());
      } else if (auto entry = find(name, 0)) {
        visit(*std::move(entry));
      }
    }
  }

  std::time_t modified(const Entry& entry) const override {
    return File(entry.display_name()).modified();
  }

 private:
  Result<Bytes> read(const Entry& entry) const override {
    return File(entry.display_name()).read(0, entry.size);
  }

  Result<void> add_children(const std::string& folder, std::vector<std::string>& names) const {
    namespace fs = std::filesystem;
    const fs::path path = fs::path(location()) / folder;
    const auto old_size = static_cast<std::ptrdiff_t>(names.size());
    std::error_code failure;
    for (fs::directory_iterator child(path, failure); !failure && child != fs::directory_iterator();
         child.increment(failure)) {
      std::error_code ignored;
      const bool is_folder = !child->is_symlink(ignored) && child->is_directory(ignored);
      names.push_back(concat(folder, child->path().filename().native(), is_folder ? "/" : ""));
    }
    std::sort(names.begin() + old_size, names.end(), std::greater());
    if (failure) return error(path.native(), ": ", failure.message());
    return success();
  }

  std::string only_;
};

}  // namespace

SourcePtr open_folder(std::string path) { return std::make_shared<Folder>(std::move(path), ""); }

SourcePtr open_single_file(const std::string& path) {
  const std::size_t name_start = path.rfind('/') + 1;
  return std::make_shared<Folder>(path.substr(0, name_start), path.substr(name_start));
}

}  // namespace hotprims::classes
