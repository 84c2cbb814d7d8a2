#include "launcher/doctor/pacing.hpp"

#include <algorithm>

#include "launcher/jdk/child.hpp"
#include "launcher/jdk/own_files.hpp"
#include "prims/os/clock.hpp"
#include "prims/os/environment.hpp"

namespace hotprims::doctor {
namespace {

constexpr int kRounds = 2;
constexpr Nanos kEachRun = 1500ms;

// No further round starts after this long, on a machine where JVMs are slow to start.
constexpr Nanos kLatestRound = 6s;

// What follows `start` on the first line that has it.
std::optional<std::string_view> line_after(std::string_view start, std::string_view text) {
  for (const std::string_view line : split(text, '\n')) {
    if (line.starts_with(start)) return line.substr(start.size());
  }
  return std::nullopt;
}

// Adds one run of java/pacer to `pacing`, and gives its standard error.
Result<std::string> pace(const launcher::Jdk& jdk, const std::string& java,
                         std::string_view options, Pacing& pacing) {
  const auto jar = BOOST_OUTCOME_TRYX(launcher::own_file("share/hotprims/hotprims-doctor.jar"));
  const auto child = BOOST_OUTCOME_TRYX(launcher::run_child(
      {.arguments = {java, "-jar", jar, concat(kEachRun / 1ms)},
       .environment = {"JAVA_HOME=" + jdk.home.native(), concat("HOTPRIMS_OPTIONS=", options)},
       .timeout = 10s}));

  const auto words = split(line_after("paced ", child.out).value_or(""), ' ');
  if (!child.succeeded() || words.size() < 2) {
    return error(java, " ", child.describe_end(), ":\n", trim(child.out + child.err));
  }
  pacing.cpu += Nanos(parse_integer(words[0]).value_or(0));
  for (std::size_t i = 1; i < words.size(); ++i) {
    pacing.lateness.emplace_back(parse_integer(words[i]).value_or(0));
  }
  std::sort(pacing.lateness.begin(), pacing.lateness.end());
  return child.err;
}

std::optional<std::string> why_unbound(std::string_view log) {
  if (line_after("hotprims: bound java/lang/Thread.sleep", log)) return std::nullopt;
  if (line_after("hotprims: off", log)) return "the option off is set";
  return std::string(line_after("hotprims: ", log).value_or("the library was never entered"));
}

}  // namespace

Result<Measurement> measure(const launcher::Jdk& jdk) {
  const auto ours = BOOST_OUTCOME_TRYX(launcher::own_file("bin/hotprims-java"));
  const std::string options = concat(os::variable("HOTPRIMS_OPTIONS").value_or(""), ",log");
  const Nanos start = os::now();

  Measurement result;
  for (int round = 0; round < kRounds && os::now() - start < kLatestRound; ++round) {
    const std::string log = BOOST_OUTCOME_TRYX(pace(jdk, ours, options, result.ours));
    result.why_unbound = why_unbound(log);
    // The environment may bring hotprims into any JVM.
    BOOST_OUTCOME_TRYV(pace(jdk, jdk.java(), "off", result.stock));
  }
  return result;
}

}  // namespace hotprims::doctor
