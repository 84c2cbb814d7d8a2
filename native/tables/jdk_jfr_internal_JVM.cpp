#include "native/tables/tables.hpp"
#include "prims/observe/flight_recorder.hpp"

namespace hotprims::native {
namespace {

using enum Role;

constexpr std::array kRows{
    row<&observe::Jfr_setEnabled>("setEnabled", "(JZ)V", kWrapped).needed(),
    row<&observe::Jfr_setThreshold>("setThreshold", "(JJ)Z", kWrapped).needed(),
    row<&observe::Jfr_getTimeConversionFactor>("getTimeConversionFactor", "()D", kVms).needed(),
};

}  // namespace

constexpr Table kJfrTable{"jdk/jfr/internal/JVM", kAllReleases, Source::kRegistered, kRows};

}  // namespace hotprims::native
