#include "native/tables/tables.hpp"
#include "prims/thread/flight_recorder.hpp"

namespace hotprims::native {
namespace {

using enum Role;

constexpr std::array kRows{
    row<&prims::Jfr_setEnabled>("setEnabled", "(JZ)V", kAllReleases, kWrapped),
    row<&prims::Jfr_setThreshold>("setThreshold", "(JJ)Z", kAllReleases, kWrapped),
    row<&prims::Jfr_getTimeConversionFactor>("getTimeConversionFactor", "()D", kAllReleases, kVms),
};

}  // namespace

constexpr Table kJfrTable{"jdk/jfr/internal/JVM", kAllReleases, Coverage::kSomeRegistered, kRows};

}  // namespace hotprims::native
