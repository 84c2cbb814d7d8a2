#pragma once

#include <span>

#include "tools/classes/file.hpp"
#include "tools/classes/source.hpp"

namespace hotprims::classes {

bool is_image(const std::string& path);

// A JDK's lib/modules. An entry's path starts with its module: "java.base/java/lang/Object.class".
//
// The JDK's libjimage.so is of no use outside a VM: it needs libjvm.so loaded, and a running VM to
// inflate an image that jlink has compressed.
class Image final : public Source {
 public:
  static Result<std::shared_ptr<const Image>> open(const std::string& path);

  explicit Image(const std::string& path) : Source(Kind::kImage, path), file_(path) {}
  ~Image() override;

  // Looks in the modules that have the name's package.
  std::optional<Entry> find(std::string_view name, int release) const override;
  std::optional<Entry> find_in(std::string_view module, std::string_view name) const;

  void list(const Visitor& visit) const override;
  std::time_t modified(const Entry& /*entry*/) const override { return file_.modified(); }

 private:
  struct Resource;

  Result<void> map_index();
  Result<Bytes> read(const Entry& entry) const override;

  std::optional<Entry> at_path(std::string_view path) const;
  Entry entry_of(const Resource& resource, std::uint32_t place) const;
  Resource resource_at(std::uint64_t place) const;
  std::string_view string_at(std::uint64_t offset) const;

  File file_;
  classfile::ByteView index_;  // mapped, and holds the four tables below
  std::span<const std::int32_t> redirects_;
  std::span<const std::uint32_t> places_;
  classfile::ByteView resources_;
  std::string_view strings_;
};

}  // namespace hotprims::classes
