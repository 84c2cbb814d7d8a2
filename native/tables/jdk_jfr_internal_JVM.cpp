#include "native/tables/tables.hpp"
#include "prims/observe/flight_recorder.hpp"

namespace hotprims::native {
namespace {

using enum Role;

constexpr std::array kRows{
    row<&observe::Jfr_setEnabled>("setEnabled", "(JZ)V", kAllReleases, kWrapped),
    row<&observe::Jfr_setThreshold>("setThreshold", "(JJ)Z", kAllReleases, kWrapped),
    row<&observe::Jfr_getTimeConversionFactor>("getTimeConversionFactor", "()D", kAllReleases,
                                               kVms),
};

}  // namespace

constexpr Table kJfrTable{"jdk/jfr/internal/JVM", kAllReleases, Coverage::kSomeRegistered, kRows};

}  // namespace hotprims::native
