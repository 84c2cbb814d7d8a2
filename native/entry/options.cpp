#include "native/entry/options.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace hotprims::native {
namespace {

using Value = std::optional<std::string_view>;

// The number before `unit`, if `text` is just those two.
std::optional<std::int64_t> count_of(std::string_view unit, std::string_view text) {
  if (!text.ends_with(unit)) return std::nullopt;
  const auto count = parse_integer(trim(text.substr(0, text.size() - unit.size())));
  return count >= 0 ? count : std::nullopt;
}

std::optional<Nanos> parse_time(std::string_view text) {
  if (text == "0") return 0ns;
  // Keyboards give either the micro sign or the Greek letter.
  constexpr std::array<std::pair<std::string_view, Nanos>, 5> kUnits{
      {{"ns", 1ns}, {"us", 1us}, {"\u00B5s", 1us}, {"\u03BCs", 1us}, {"ms", 1ms}}};
  for (const auto& [name, unit] : kUnits) {
    if (const auto count = count_of(name, text)) return saturating_times(*count, unit);
  }
  return std::nullopt;
}

template <bool Options::* Flag, bool To = true>
bool apply_flag(Options& options, Value value) {
  options.*Flag = To;
  return !value;
}

bool apply_defaults(Options& options, Value value) {
  options.config = {.times_every_wait = options.config.times_every_wait};
  return !value;
}

bool apply_log(Options& options, Value value) {
  options.log = value.value_or("");
  return value != "";
}

bool apply_report(Options& options, Value value) {
  options.report = value.value_or("");
  options.config.times_every_wait = true;
  return value != "";
}

bool apply_spin(Options& options, Value value) {
  options.config.max_spin = parse_time(value.value_or("")).value_or(kForever);
  return options.config.max_spin <= 1ms;
}

bool apply_budget(Options& options, Value value) {
  options.config.is_budgeted = value != "unlimited";
  options.config.fixed_cores.reset();
  if (value == "auto" || value == "unlimited") return true;
  const std::int64_t percent = count_of("%", value.value_or("")).value_or(0);
  options.config.fixed_cores = static_cast<double>(percent) / 100;
  return percent >= 1 && percent <= 10'000;
}

bool apply_threads(Options& options, Value value) {
  auto& patterns = options.config.thread_patterns;
  patterns.clear();
  for (const auto pattern : split(value.value_or(""), '|')) patterns.emplace_back(trim(pattern));
  return !std::ranges::contains(patterns, "");
}

bool apply_handoff(Options& options, Value value) {
  options.config.has_hand_offs = value == "auto";
  return value == "auto" || value == "off";
}

bool apply_yield(Options& options, Value value) {
  options.config.has_fast_yield = value == "fast";
  return value == "fast" || value == "real";
}

constexpr std::array kSpecs{
    OptionSpec{"off", "off", "Leave every wait to the JDK. At start-up, bind nothing.",
               apply_flag<&Options::off>},
    OptionSpec{"on", "on", "Undo off.", apply_flag<&Options::off, false>},
    OptionSpec{"log", "log[=FILE]", "List what was bound, on standard error or at the end of FILE.",
               apply_log},
    OptionSpec{"report", "report[=FILE]",
               "At exit, report how late the waits were, on standard error or at the end of FILE.",
               apply_report},
    OptionSpec{
        "spin", "spin=TIME",
        "The longest spin in one wait, in ns, us or ms: from 0 (none) to 1ms. Default: 50us.",
        apply_spin},
    OptionSpec{"budget", "budget=auto|unlimited|N%",
               "The CPU that precision may cost. N is a share of one core, from 1 to 10000. "
               "Default: auto.",
               apply_budget},
    OptionSpec{"threads", "threads=GLOB[|GLOB...]",
               "Only threads with a matching name wait precisely. Default: all threads.",
               apply_threads},
    OptionSpec{
        "handoff", "handoff=auto|off",
        "With auto, a thread spins briefly for an answer that is about to come. Default: auto.",
        apply_handoff},
    OptionSpec{"yield", "yield=real|fast",
               "With fast, Thread.yield is cheap while nothing else wants the core. Default: real.",
               apply_yield},
    OptionSpec{"defaults", "defaults", "Undo spin, budget, threads, handoff and yield.",
               apply_defaults},
    OptionSpec{"jmx", "jmx", "Register the status as the MXBean hotprims:type=Hotprims.",
               apply_flag<&Options::jmx>},
    OptionSpec{"redefine", "redefine",
               "On JDK 8 to 17, make Thread.sleep(long, int) exact even if it has run already.",
               apply_flag<&Options::redefine>},
};

Error refuse(std::string_view problem, std::string_view item) {
  Error refusal = error(problem, " '", escaped(item), "'. The options, separated by commas, are:");
  for (const OptionSpec& spec : kSpecs) {
    refusal.message += concat("\n  ", spec.usage, "\n      ", spec.meaning);
  }
  return refusal;
}

}  // namespace

std::span<const OptionSpec> option_specs() { return kSpecs; }

Result<Options> parse_options(std::string_view text, Options options) {
  for (const std::string_view untrimmed : split(text, ',')) {
    const std::string_view item = trim(untrimmed);
    if (item.empty()) continue;
    const auto equals = item.find('=');
    const std::string_view name = trim(item.substr(0, equals));
    const Value value = equals == std::string_view::npos ? Value() : trim(item.substr(equals + 1));

    const auto* const spec =
        std::ranges::find_if(kSpecs, [name](const OptionSpec& s) { return s.name == name; });
    if (spec == kSpecs.end()) return refuse("unknown option", name);
    if (!spec->apply(options, value)) return refuse("bad value in", item);
  }
  return options;
}

std::string describe(const policy::Config& config) {
  const Nanos spin = config.max_spin;
  std::string text = spin % 1us == 0ns ? concat("spin=", spin / 1us, "us,budget=")
                                       : concat("spin=", spin.count(), "ns,budget=");
  if (config.fixed_cores) {
    text += concat(static_cast<int>(*config.fixed_cores * 200 + 1) / 2, "%");
  } else {
    text += config.is_budgeted ? "auto" : "unlimited";
  }
  const char* before = ",threads=";
  for (const std::string& pattern : config.thread_patterns) {
    text += concat(std::exchange(before, "|"), pattern);
  }
  return concat(text, ",handoff=", config.has_hand_offs ? "auto" : "off",
                ",yield=", config.has_fast_yield ? "fast" : "real");
}

}  // namespace hotprims::native
