#include "prims/vm/structs.hpp"

#include <cstdint>

namespace hotprims::vm {

Result<Structs> Structs::of(const os::SharedLibrary& libjvm) {
  bool complete = true;
  const auto exported = [&]<typename T>(const char* name, T& value) {
    const auto symbol = libjvm.symbol<const T>(name);
    if (symbol) value = *symbol.value();
    complete = complete && symbol.has_value();
  };
  static_assert(sizeof(std::size_t) == sizeof(std::uint64_t));

  Fields fields{};
  exported("gHotSpotVMStructs", fields.first);
  exported("gHotSpotVMStructEntryArrayStride", fields.stride);
  exported("gHotSpotVMStructEntryTypeNameOffset", fields.type);
  exported("gHotSpotVMStructEntryFieldNameOffset", fields.name);
  exported("gHotSpotVMStructEntryOffsetOffset", fields.offset);
  exported("gHotSpotVMStructEntryAddressOffset", fields.address);
  Types types{};
  exported("gHotSpotVMTypes", types.first);
  exported("gHotSpotVMTypeEntryArrayStride", types.stride);
  exported("gHotSpotVMTypeEntryTypeNameOffset", types.name);
  exported("gHotSpotVMTypeEntrySizeOffset", types.size);

  if (!complete) return error("this VM is not HotSpot");
  return Structs(fields, types);
}

Result<std::size_t> Structs::offset_of(std::string_view type, std::string_view field) const {
  const std::byte* const entry = BOOST_OUTCOME_TRYX(find_field(type, field));
  return read<std::size_t>(entry, fields_.offset);
}

Result<std::size_t> Structs::size_of(std::string_view type) const {
  for (const std::byte* entry = types_.first;; entry += types_.stride) {
    const char* const name = read<const char*>(entry, types_.name);
    if (name == nullptr) return error("this VM does not describe ", type);
    if (name == type) return read<std::size_t>(entry, types_.size);
  }
}

Result<const std::byte*> Structs::find_field(std::string_view type, std::string_view field) const {
  for (const std::byte* entry = fields_.first;; entry += fields_.stride) {
    const char* const owner = read<const char*>(entry, fields_.type);
    if (owner == nullptr) return error("this VM does not describe ", type, "::", field);
    if (owner == type && read<const char*>(entry, fields_.name) == field) return entry;
  }
}

}  // namespace hotprims::vm
