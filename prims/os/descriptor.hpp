#pragma once

#include <unistd.h>

#include <string_view>

namespace hotprims::os {

// An open file, or a failure to open one, until the end of the scope.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  ~Descriptor() {
    if (is_open()) close(number_);
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  [[nodiscard]] bool is_open() const { return number_ >= 0; }
  [[nodiscard]] int number() const { return number_; }

  // False unless all of it was written.
  [[nodiscard]] bool write(std::string_view bytes) const {
    return ::write(number_, bytes.data(), bytes.size()) == static_cast<ssize_t>(bytes.size());
  }

 private:
  int number_;
};

}  // namespace hotprims::os
