#pragma once

#include <string_view>

#include "prims/base/result.hpp"
#include "prims/os/shared_library.hpp"

namespace hotprims::os {

// A pointer in one library's memory that the dynamic linker fills with the address of another
// library's function. Changing it redirects that library's uses of the function, and nobody else's.
class ImportSlot {
 public:
  enum class Use {
    kCall,  // the library calls through it: an entry of its global offset table
    kData,  // it is part of the library's initialised data, such as a row of a table
  };

  static Result<ImportSlot> find(const SharedLibrary& library, std::string_view symbol, Use use);

  // Where the slot led when it was found. Null if lazy binding had not filled it yet.
  [[nodiscard]] void* original() const { return original_; }

  // Other threads may be calling through the slot: each reaches the old function or the new.
  Result<void> point_at(void* function) const;

 private:
  ImportSlot(void** slot, void* original, bool read_only)
      : slot_(slot), original_(original), read_only_(read_only) {}

  void** slot_;
  void* original_;
  bool read_only_;
};

// Leads the library's calls to `symbol` to `ours`, which is to pass them on to `next`. That starts
// as the real function, and is replaced if another tool has redirected the calls before us.
template <typename Function>
Result<void> redirect_calls(const SharedLibrary& library, std::string_view symbol, Function* ours,
                            Function*& next) {
  const auto slot = BOOST_OUTCOME_TRYX(ImportSlot::find(library, symbol, ImportSlot::Use::kCall));
  if (slot.original() != nullptr) next = reinterpret_cast<Function*>(slot.original());
  return slot.point_at(reinterpret_cast<void*>(ours));
}

}  // namespace hotprims::os
