#pragma once

#include <string>
#include <string_view>

// What can be asked of the library, through its mailbox, the attach mechanism or its class in the
// VM. The other end may be another release of the command or of the jar, so only add to it.
//
//   set OPTIONS           changes options, and binds the tables if that is due
//   state                 does nothing
//   text, json, rows      the status since the tables were bound
//   text new, json new    the status since the last of these two
//
// A reply is one character for its code, and then text in UTF-8.
namespace hotprims::native {

struct Reply {
  enum class Code : char {
    kOn = '0',
    kOff = '1',
    kUnbound = '2',  // The text says why.
    kRefused = '3',  // The same.
    kNeedsVm = '4',  // Nothing has changed. Ask again on a thread of the VM.
  };

  Code code;
  std::string text{};

  [[nodiscard]] std::string encoded() const { return static_cast<char>(code) + text; }

  static Reply decode(std::string_view bytes) {
    if (bytes.empty() || bytes[0] < '0' || bytes[0] > '4') {
      return {Code::kRefused, "the library's reply makes no sense"};
    }
    return {static_cast<Code>(bytes[0]), std::string(bytes.substr(1))};
  }
};

// As an agent's options, this and a path name a file that holds a request, and gets the reply.
inline constexpr std::string_view kRequestInFile = "request-in-file:";

// The library's soname. The first file with it that a process loads does all the work.
inline constexpr const char* kLibraryName = "libhotprims.so";

}  // namespace hotprims::native
