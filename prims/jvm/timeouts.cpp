#include "prims/jvm/timeouts.hpp"

#include "prims/observe/watch.hpp"

namespace hotprims::prims {

using os::Deadline;
using policy::Kind;

policy::Request SleepTime::request() const {
  const auto deadline = Deadline::after(length(), start);
  // Where the VM sleeps in nanoseconds, JFR's event is made in Java, around all that we do.
  const policy::Watch watch =
      tick == 1ns ? observe::watch_of_sums() : observe::watch_on(Kind::kSleep, deadline.length());
  return {.kind = Kind::kSleep,
          .deadline = deadline,
          .watch = watch,
          .unit = tick,
          .stock_rounding = stock_rounding};
}

policy::Request ParkTime::request() const {
  if (time == 0 && !is_absolute) return {.kind = Kind::kPark};
  if (time <= 0) return {.kind = Kind::kPark, .deadline = {.end = 0ns}};
  const auto deadline = is_absolute ? Deadline::on_wall_clock(saturating_times(time, 1ms))
                                    : Deadline::after(Nanos(time), start);
  return {.kind = Kind::kPark,
          .deadline = deadline,
          .watch = observe::watch_on(Kind::kPark, deadline.length())};
}

policy::Request WaitTime::request() const {
  if (millis <= 0) return {.kind = Kind::kObjectWait};
  const auto deadline = Deadline::after(saturating_times(millis, 1ms), start);
  return {.kind = Kind::kObjectWait,
          .deadline = deadline,
          .watch = observe::watch_on(Kind::kObjectWait, deadline.length())};
}

}  // namespace hotprims::prims
