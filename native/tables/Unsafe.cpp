#include "native/tables/tables.hpp"
#include "prims/jvm/jvm.hpp"

namespace hotprims::native {
namespace {

// unpark needs no row. The permit stays with the VM, and its signal rings our bell.
constexpr std::array kRows{
    row<&prims::Unsafe_park>("park", "(ZJ)V", Role::kWrapped).needed(),
};

}  // namespace

// One class under two names.
constexpr Table kSunMiscUnsafeTable{"sun/misc/Unsafe", only(8), Source::kRegistered, kRows};
constexpr Table kInternalUnsafeTable{"jdk/internal/misc/Unsafe", since(9), Source::kRegistered,
                                     kRows};

}  // namespace hotprims::native
