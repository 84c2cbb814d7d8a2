#include "prims/policy/heartbeat.hpp"

#include <gtest/gtest.h>

namespace hotprims::policy {
namespace {

class HeartbeatTest : public ::testing::Test {
 protected:
  // One select, which an event ends if `lasts` is less than its length.
  bool is_heartbeat(Nanos length, Nanos lasts = kForever) {
    heartbeat.observe(now, length, had_events);
    had_events = lasts < length;
    now += std::min(lasts, length);
    return heartbeat.is_proven();
  }

  Heartbeat heartbeat;
  Nanos now = 1h;
  bool had_events = false;
};

TEST_F(HeartbeatTest, IsATimeoutThatEventsDoNotShorten) {
  for (int i = 0; i < 200; ++i) is_heartbeat(i % 2 == 0 ? 1s : 999ms, 100us);
  for (int i = 0; i < 300; ++i) ASSERT_TRUE(is_heartbeat(1s));
  EXPECT_FALSE(is_heartbeat(700ms));
  EXPECT_FALSE(is_heartbeat(1s));
}

TEST_F(HeartbeatTest, IsNotATimerHoweverItsEventsCome) {
  for (const Nanos gap : {Nanos(20us), Nanos(1500us), Nanos(3ms), Nanos(700ms), Nanos(1h)}) {
    for (int tick = 0; tick < 20; ++tick) {
      for (const Nanos due = now + 1s; now < due;) ASSERT_FALSE(is_heartbeat(due - now, gap));
    }
  }
}

TEST_F(HeartbeatTest, IsNeverShort) {
  for (int i = 0; i < 300; ++i) ASSERT_FALSE(is_heartbeat(499ms, i % 2 == 0 ? 100ms : 1s));
}

TEST_F(HeartbeatTest, TakesSixtyTimeoutsWithNoEvents) {
  for (int i = 0; i < 60; ++i) ASSERT_FALSE(is_heartbeat(1s));
  EXPECT_TRUE(is_heartbeat(1s));
}

}  // namespace
}  // namespace hotprims::policy
