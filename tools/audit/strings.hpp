#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hotprims::audit {

// The C strings in a library's data. A linker stores "read" as the tail of "thread" if it can, and
// nothing marks where a string starts, so they are looked up by their ends.
class Strings {
 public:
  Strings() = default;
  explicit Strings(const std::vector<std::string_view>& data);

  [[nodiscard]] bool has(std::string_view text) const;

  // Each spelt backwards.
  [[nodiscard]] const std::vector<std::string>& reversed() const { return reversed_; }

  // Those that look like "com/example/Codec", and are not of the JDK.
  [[nodiscard]] const std::vector<std::string>& class_names() const { return class_names_; }

 private:
  std::vector<std::string> reversed_;  // sorted
  std::vector<std::string> class_names_;
};

}  // namespace hotprims::audit
