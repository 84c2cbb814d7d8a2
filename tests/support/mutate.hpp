#pragma once

#include <cstddef>
#include <random>

namespace hotprims::testing {

// Every run sees the same numbers, so a failure can be repeated.
inline std::mt19937 seeded_random() {
  return std::mt19937(20'270'102);  // NOLINT(*-random-generator-seed,cert-msc*): on purpose
}

// Damages a string or a vector of bytes in a few places, for fuzzing.
template <typename Sequence>
Sequence mutate(Sequence input, std::mt19937& random) {
  for (auto edits = 1 + random() % 3; edits > 0 && !input.empty(); --edits) {
    const auto place = input.begin() + static_cast<std::ptrdiff_t>(random() % input.size());
    const auto other = input[random() % input.size()];
    switch (random() % 8) {
      case 0:
        input.erase(place, input.end());
        break;
      case 1:
        input.erase(place);
        break;
      case 2:
        input.insert(place, other);
        break;
      case 3:
      case 4:
        *place = other;
        break;
      default:
        *place = static_cast<Sequence::value_type>(random());
    }
  }
  return input;
}

}  // namespace hotprims::testing
