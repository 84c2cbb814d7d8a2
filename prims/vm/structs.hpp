#pragma once

#include <cstddef>
#include <string_view>

#include "prims/base/result.hpp"
#include "prims/os/shared_library.hpp"

namespace hotprims::vm {

// The description of its own C++ types that HotSpot exports for debuggers ("VMStructs").
class Structs {
 public:
  // Fails for any VM but HotSpot.
  static Result<Structs> of(const os::SharedLibrary& libjvm);

  [[nodiscard]] Result<std::size_t> offset_of(std::string_view type, std::string_view field) const;
  [[nodiscard]] Result<std::size_t> size_of(std::string_view type) const;

  template <typename T>
  [[nodiscard]] Result<T*> address_of(std::string_view type, std::string_view static_field) const {
    const std::byte* const entry = BOOST_OUTCOME_TRYX(find_field(type, static_field));
    return read<T*>(entry, fields_.address);
  }

  template <typename T>
  static T read(const std::byte* object, std::size_t offset) {
    return *reinterpret_cast<const T*>(object + offset);
  }

 private:
  // The two exported arrays. All but `first` and `stride` are offsets within an entry.
  struct Fields {
    const std::byte* first;
    std::size_t stride, type, name, offset, address;
  };
  struct Types {
    const std::byte* first;
    std::size_t stride, name, size;
  };

  Structs(const Fields& fields, const Types& types) : fields_(fields), types_(types) {}

  [[nodiscard]] Result<const std::byte*> find_field(std::string_view type,
                                                    std::string_view field) const;

  Fields fields_;
  Types types_;
};

}  // namespace hotprims::vm
