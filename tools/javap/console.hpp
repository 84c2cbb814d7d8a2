#pragma once

#include <string>
#include <string_view>

#include "prims/base/result.hpp"

namespace hotprims::javap {

// Standard output and error, which stay in order if they are the same file.
class Console {
 public:
  Console();

  // From modified UTF-8 to the character set of the user's locale. As in Java, a character that
  // the set lacks becomes '?'. Any thread may call this.
  [[nodiscard]] std::string encode(std::string text) const;

  void print(std::string_view bytes);
  void complain(std::string_view line);

  // Fails if anything could not be written.
  Result<void> flush();
  [[nodiscard]] bool has_failed() const { return failure_ != 0; }

 private:
  void write_out(std::string_view bytes);

  std::string character_set_;
  std::string pending_;
  int failure_ = 0;
};

}  // namespace hotprims::javap
