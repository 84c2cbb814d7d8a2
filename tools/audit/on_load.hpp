#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "launcher/jdk/jdk.hpp"

// The child process of --load.
namespace hotprims::audit {

struct LoadPlan {
  launcher::Jdk jdk;
  std::vector<std::string> vm_options;
  std::vector<std::string> libraries;  // The last is the one to run, and needs the others.
  bool has_on_load;
};

// The child writes records as it goes, so a crash loses none. Each has kRecordFields fields, and
// each field ends in a zero byte. The first is one of these words.
inline constexpr std::size_t kRecordFields = 4;
inline constexpr std::string_view kNotRun = "not run";     // why
inline constexpr std::string_view kStarted = "started";    // the library's code is about to run
inline constexpr std::string_view kLoaded = "loaded";      // and its initialisers have run
inline constexpr std::string_view kAccepted = "accepted";  // class, name, descriptor
inline constexpr std::string_view kRefused = "refused";    // likewise
inline constexpr std::string_view kFailed = "failed";      // why
inline constexpr std::string_view kReturned = "returned";

// Starts a VM in this process, loads a library and runs its JNI_OnLoad. The records go to standard
// output, and all that the VM and the library print goes to standard error.
void run_on_load(const LoadPlan& plan);

}  // namespace hotprims::audit
