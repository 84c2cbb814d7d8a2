#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Processors and operating systems, as ELF headers give them and as people write them in paths.
namespace hotprims::audit {

struct Processor {
  std::uint16_t machine = 0;  // ELF's e_machine
  bool is_64_bit = false;
  bool is_big_endian = false;

  [[nodiscard]] std::string name() const;
  bool operator==(const Processor&) const = default;
};

// What a path such as "native/Linux-Musl/amd64/libz.so" says of the library there.
struct PathClaim {
  std::string system;                 // "linux-musl"; empty if it names none
  std::string processor;              // "x86_64"; likewise
  std::vector<Processor> acceptable;  // those that people mean by that name
  std::string family;                 // what the same library's paths for other platforms share
};

PathClaim read_path(std::string_view path);

// The operating system, other than Linux, that a name such as "sun/nio/fs/WindowsNativeDispatcher"
// says that a class is for.
std::optional<std::string_view> system_named_by_class(std::string_view class_name);

}  // namespace hotprims::audit
