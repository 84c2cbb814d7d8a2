#include "tools/doctor/pacing.hpp"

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

std::vector<std::int64_t> numbers_in(std::string_view line) {
  std::vector<std::int64_t> numbers;
  for (const std::string_view word : split(line, ' ')) {
    if (const auto number = parse_integer(word)) numbers.push_back(*number);
  }
  return numbers;
}

struct Run {
  std::vector<std::int64_t> numbers;
  std::string err;
};

// Runs a class of java/pacer, which prints `word` and then `least` numbers or more.
Result<Run> run(const launcher::Jdk& jdk, const std::string& java, std::string_view options,
                const char* main, Nanos time, std::string_view word, std::size_t least) {
  const auto jar = BOOST_OUTCOME_TRYX(launcher::own_file("share/hotprims/hotprims-doctor.jar"));
  const auto child = BOOST_OUTCOME_TRYX(launcher::run_child(
      {.arguments = {java, "-cp", jar, concat("hotprims.pacer.", main), concat(time / 1ms)},
       .environment = {"JAVA_HOME=" + jdk.home.native(), concat("HOTPRIMS_OPTIONS=", options)},
       .timeout = 10s}));

  Run run{.numbers = numbers_in(line_after(word, child.out).value_or("")), .err = child.err};
  if (!child.succeeded() || run.numbers.size() < least) {
    return error(java, " ", child.describe_end(), ":\n", trim(child.out + child.err));
  }
  return run;
}

// Adds one run to `pacing`, and gives its standard error.
Result<std::string> pace(const launcher::Jdk& jdk, const std::string& java,
                         std::string_view options, Pacing& pacing) {
  const Run paced = BOOST_OUTCOME_TRYX(run(jdk, java, options, "Pacer", kEachRun, "paced ", 2));
  pacing.cpu += Nanos(paced.numbers[0]);
  for (std::size_t i = 1; i < paced.numbers.size(); ++i) {
    pacing.lateness.emplace_back(paced.numbers[i]);
  }
  std::ranges::sort(pacing.lateness);
  return paced.err;
}

Result<RoundTrips> ask(const launcher::Jdk& jdk, const std::string& java,
                       std::string_view options) {
  const Run asked = BOOST_OUTCOME_TRYX(run(jdk, java, options, "Asker", kEachRun / 2, "asked ", 3));
  const std::int64_t count = std::max<std::int64_t>(asked.numbers[0], 1);
  RoundTrips trips{count, Nanos(asked.numbers[1] / count), Nanos(asked.numbers[2] / count)};
  for (const std::string_view line : split(asked.err, '\n')) {
    const auto cells = numbers_in(line);
    if (line.ends_with("  hand-offs") && !cells.empty()) trips.caught = cells[0];
  }
  return trips;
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
  result.our_trips = BOOST_OUTCOME_TRYX(ask(jdk, ours, options + ",report"));
  result.stock_trips = BOOST_OUTCOME_TRYX(ask(jdk, jdk.java(), "off"));
  return result;
}

}  // namespace hotprims::doctor
