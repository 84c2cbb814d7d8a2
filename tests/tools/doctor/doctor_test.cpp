#include <nlohmann/json.hpp>

#include <gtest/gtest.h>

#include "launcher/jdk/child.hpp"
#include "tests/support/temp_folder.hpp"
#include "tools/doctor/machine.hpp"

namespace hotprims::doctor {
namespace {

// Each check that has advice, with what it found.
std::string limits(const Machine& before, const Machine& after) {
  std::string text;
  for (const Check& check : check_machine(before, after)) {
    if (!check.advice.empty()) text += concat(check.name, ": ", check.found, "\n");
  }
  return text;
}

launcher::ChildOutcome doctor(std::vector<std::string> environment, bool json) {
  launcher::Command command{{HOTPRIMS_TOOL, "doctor"}, std::move(environment)};
  if (json) command.arguments.emplace_back("--json");
  return launcher::run_child(command).value();
}

TEST(Doctor, FindsNoLimitOnASoundMachine) {
  Machine before;
  before.timer_slack = 50us;
  before.deepest_idle_state = {"C1", 2us};
  before.cpu.quotas = {{.cores = 1}};
  Machine after = before;
  after.ticks = {.all = 1000, .idle = 900, .stolen = 1};
  EXPECT_EQ(limits(before, after), "");
}

TEST(Doctor, NamesEachLimit) {
  const testing::TempFolder root;
  root.write("sys/devices/system/clocksource/clocksource0/current_clocksource", "hpet\n");
  for (const int number : {0, 1, 2}) {
    const std::string state = concat("sys/devices/system/cpu/cpu0/cpuidle/state", number);
    root.write(state + "/name", concat("C", number, "\n"));
    root.write(state + "/latency", concat(number * 133, "\n"));
    root.write(state + "/disable", number == 2 ? "1\n" : "0\n");
  }
  root.write("proc/stat", "cpu  10 0 10 80 0 0 0 0 0 0\ncpu0 1 1\n");
  const Machine before = read_machine(root.path());
  root.write("proc/stat", "cpu  90 0 15 85 5 0 0 5 40 0\n");
  Machine after = read_machine(root.path());
  after.clock_read = 900ns;
  after.timer_resolution = 4ms;
  after.timer_slack = 1ms;
  after.cpu.quotas = {{.cores = 0.5}};

  EXPECT_EQ(limits(before, after),
            "clock source: hpet, 900 ns a read\n"
            "timers: 4000000 ns resolution\n"
            "idle states: the deepest, C1, takes 133 us to leave\n"
            "CPU quota: 50% of a core\n"
            "timer slack: 1000 us\n"
            "stolen time: 5%\n"
            "load: 90% of all cores\n");
}

TEST(Doctor, MeasuresBothSidesAndKeepsTextAsText) {
  const auto outcome = doctor({"HOTPRIMS_OPTIONS=threads=*|\"\xff\\"}, true);
  ASSERT_TRUE(outcome.succeeded()) << outcome.err;
  const auto json = nlohmann::json::parse(outcome.out);
  EXPECT_EQ(json["bound"], true);
  EXPECT_EQ(json["options"], "threads=*|\"\uFFFD\\");
  for (const char* const side : {"stock", "hotprims"}) {
    const auto& figures = json[side];
    EXPECT_TRUE(0 <= figures["min_ns"] && figures["min_ns"] < figures["p50_ns"] &&
                figures["p50_ns"] < figures["p99_ns"] && figures["cpu_ns"] > 0)
        << outcome.out;
    const auto& trips = json["hand_offs"][side];
    EXPECT_TRUE(trips["trips"] > 1 && trips["mean_ns"] > 0 && trips["cpu_ns"] > 0) << outcome.out;
  }
  EXPECT_EQ(json["hand_offs"]["stock"]["caught"], 0);
}

TEST(Doctor, SaysWhyNothingIsBoundAndThatPathDisagrees) {
  const testing::TempFolder other;
  other.write("bin/java");
  other.write("jre/lib/amd64/libjava.so");
  const auto outcome =
      doctor({"HOTPRIMS_OPTIONS=off", "JAVA_HOME=" HOTPRIMS_JDK, "PATH=" + other / "bin"}, false);
  EXPECT_EQ(outcome.code, 1) << outcome.err;
  EXPECT_NE(outcome.out.find("NOT bound: the option off is set"), std::string::npos);
  EXPECT_NE(outcome.out.find("java on PATH   8 at " + other.path()), std::string::npos);
}

TEST(Doctor, PassesOnWhatKeepsItFromMeasuring) {
  for (const auto& [variable, message] : {std::pair{"JAVA_HOME=/nowhere", "does not exist"},
                                          {"HOTPRIMS_OPTIONS=spn", "unknown option 'spn'"}}) {
    const auto outcome = doctor({variable}, true);
    EXPECT_EQ(outcome.code, 2);
    EXPECT_NE(outcome.err.find(message), std::string::npos) << outcome.err;
  }
}

}  // namespace
}  // namespace hotprims::doctor
