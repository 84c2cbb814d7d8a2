#pragma once

#include <mutex>
#include <optional>

#include "prims/base/time.hpp"
#include "prims/os/cpu_load.hpp"

namespace hotprims::wait {

// Shares of a core, to spend beyond the cost of stock waits. Both are nothing near a cgroup's
// quota.
struct Affordable {
  double precise = 0;  // generous while cores are idle, and small when they are busy
  double plain = 0;    // as much again, but only while most of the machine is idle
};

// By the load between two samples `elapsed` apart.
Affordable affordable_cores(const os::CpuSample& before, const os::CpuSample& after, Nanos elapsed);

// Follows the load. A sample takes longer the more threads there are, about 0.3 ms for 3,000, so
// one serves all who ask within `freshness` of it.
class LoadMeter {
 public:
  using Sampler = os::CpuSample (*)();

  constexpr LoadMeter(Sampler sample, Nanos freshness) : sample_(sample), freshness_(freshness) {}

  Affordable at(Nanos now);

 private:
  Sampler sample_;
  Nanos freshness_;

  std::mutex lock_;  // guards what follows
  std::optional<os::CpuSample> last_sample_;
  Nanos last_sample_time_{};
  Affordable affordable_;
};

}  // namespace hotprims::wait
