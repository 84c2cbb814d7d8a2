#pragma once

#include <optional>
#include <string>

#include "native/entry/protocol.hpp"
#include "tools/live/process.hpp"

namespace hotprims::live {

// The way to the library in one JVM.
class Connection {
 public:
  explicit Connection(const Process& process);

  // Through its mailbox where that will do, and else by attaching, which loads the library if need
  // be. An error names the process.
  [[nodiscard]] Result<native::Reply> ask(std::string_view request) const;

  // Whether it can be asked with no signal, and with no thread of the VM.
  [[nodiscard]] bool has_mailbox() const { return mailbox_.has_value(); }

 private:
  [[nodiscard]] Result<native::Reply> try_to_ask(std::string_view request) const;

  Process process_;
  std::optional<std::string> mailbox_;
};

}  // namespace hotprims::live
