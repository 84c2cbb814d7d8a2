#include "native/entry/options.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "prims/os/file.hpp"
#include "tests/support/mutate.hpp"

namespace hotprims::native {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Options parsed(std::string_view text) {
  auto options = parse_options(text);
  EXPECT_TRUE(options) << text;
  return options ? options.value() : Options{};
}

std::string refusal(std::string_view text) {
  const auto options = parse_options(text);
  return options ? "accepted" : options.error().message;
}

TEST(Options, DefaultToABudgetedQuietLibrary) {
  const Options options = parsed("");
  EXPECT_FALSE(options.off);
  EXPECT_FALSE(options.log);
  EXPECT_TRUE(options.config.is_budgeted);
  EXPECT_EQ(options.config.max_spin, 50us);
  EXPECT_FALSE(options.config.has_fast_yield);
}

TEST(Options, ParseEachValue) {
  EXPECT_TRUE(parsed("off").off);
  EXPECT_EQ(parsed("log").log, "");
  EXPECT_EQ(parsed("log=/tmp/my é=1.log").log, "/tmp/my é=1.log");
  EXPECT_EQ(parsed("report").report, "");
  EXPECT_EQ(parsed("report=a b").report, "a b");
  EXPECT_EQ(parsed("spin=0").config.max_spin, 0ns);
  EXPECT_EQ(parsed("spin=700ns").config.max_spin, 700ns);
  EXPECT_EQ(parsed("spin=20 µs").config.max_spin, 20us);
  EXPECT_EQ(parsed("spin=1ms").config.max_spin, 1ms);
  EXPECT_FALSE(parsed("budget=unlimited").config.is_budgeted);
  EXPECT_EQ(parsed("budget=150%").config.fixed_cores, 1.5);
  EXPECT_THAT(parsed("threads=pacer-* | Game Loop").config.thread_patterns,
              ElementsAre("pacer-*", "Game Loop"));
  EXPECT_FALSE(parsed("handoff=off").config.has_hand_offs);
  EXPECT_TRUE(parsed("handoff=off,handoff=auto").config.has_hand_offs);
  EXPECT_TRUE(parsed("yield=fast").config.has_fast_yield);
}

TEST(Options, AllowSpacesAndLetTheLastOneWin) {
  const Options options = parsed(" spin = 5us ,, budget=5%, spin=7us,budget=auto,\r\n");
  EXPECT_EQ(options.config.max_spin, 7us);
  EXPECT_FALSE(options.config.fixed_cores);
}

TEST(Options, ApplyOnTopOfEarlierOnes) {
  const Options earlier = parsed("off,report,spin=5us,threads=a");
  const Options later = parse_options("on,budget=7%", earlier).value();
  EXPECT_FALSE(later.off);
  EXPECT_EQ(describe(later.config), "spin=5us,budget=7%,threads=a,handoff=auto,yield=real");
  EXPECT_EQ(parse_options("defaults", later).value().config, parsed("report").config);
}

TEST(Options, AreDescribedAsTheyCanBeGiven) {
  for (const char* const text : {"", "spin=701ns,budget=unlimited,handoff=off,yield=fast",
                                 "spin=0,budget=29%,threads=a b|c*", "budget=10000%"}) {
    EXPECT_EQ(parsed(describe(parsed(text).config)).config, parsed(text).config) << text;
  }
}

TEST(Options, NameAMisspeltOptionAndAllTheValidOnes) {
  const std::string message = refusal("log,spn=5us");
  EXPECT_THAT(message, HasSubstr("unknown option 'spn'"));
  for (const OptionSpec& spec : option_specs()) EXPECT_THAT(message, HasSubstr(spec.usage));
}

TEST(Options, NameABadValue) {
  for (const std::string item :
       {"off=false",  "log=",     "report=",    "spin",    "spin=5",
        "spin=-1us",  "spin=2ms", "spin=1.5us", "spin=us", "spin=9223372036854775807ms",
        "budget=0%",  "budget=5", "budget",     "threads", "threads=a||b",
        "yield=FAST", "handoff",  "handoff=on", "on=1",    "jmx=on",
        "defaults=1"}) {
    EXPECT_THAT(refusal(item), HasSubstr("bad value in '" + item + "'"));
  }
}

TEST(Options, StayInRangeWhateverTheText) {
  auto random = testing::seeded_random();
  const std::string valid = "spin=900us,budget=25%,threads=a*|b,yield=fast,log=x,off";
  for (int i = 0; i < 20'000; ++i) {
    const auto options = parse_options(testing::mutate(valid, random));
    if (!options) continue;
    const policy::Config& config = options.value().config;
    ASSERT_TRUE(config.max_spin >= 0ns && config.max_spin <= 1ms &&
                config.fixed_cores.value_or(1) > 0);
  }
}

TEST(Options, AreAllOnTheReferencePage) {
  const auto page = os::read_file(HOTPRIMS_SOURCE_DIR "/docs/options.md");
  ASSERT_TRUE(page);
  for (const OptionSpec& spec : option_specs()) {
    EXPECT_THAT(page.value(), HasSubstr(concat("## `", spec.usage, "`\n\n", spec.meaning)));
  }
}

}  // namespace
}  // namespace hotprims::native
