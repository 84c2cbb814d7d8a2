#include "tools/doctor/print.hpp"

#include <array>
#include <cstdio>
#include <nlohmann/json.hpp>

namespace hotprims::doctor {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t kLabelWidth = 15;
constexpr std::size_t kPageWidth = 100;

std::string line(std::string label, std::string_view text) {
  label.resize(kLabelWidth, ' ');
  return concat(label, text, "\n");
}

std::string advice(std::string_view text) {
  std::string lines;
  for (std::string_view mark = "-> "; !text.empty(); mark = "   ") {
    constexpr std::size_t kRoom = kPageWidth - kLabelWidth - 3;
    const auto end = text.size() > kRoom ? text.rfind(' ', kRoom) : std::string_view::npos;
    lines += line("", concat(mark, text.substr(0, end)));
    text = end == std::string_view::npos ? "" : text.substr(end + 1);
  }
  return lines;
}

std::string figures(const Pacing& pacing) {
  std::array<char, 100> text{};
  std::snprintf(text.data(), text.size(), "%8.1f us %8.1f us %8.1f us",
                ratio(pacing.percentile(50), 1us), ratio(pacing.percentile(99), 1us),
                ratio(pacing.cpu_each(), 1us));
  return text.data();
}

std::string figures(const RoundTrips& trips) {
  std::array<char, 100> text{};
  std::snprintf(text.data(), text.size(), "%8.1f us %8.1f us %11lld", ratio(trips.time_each, 1us),
                ratio(trips.cpu_each, 1us), static_cast<long long>(trips.caught));
  return text.data();
}

Json json_of(const RoundTrips& trips) {
  return {{"trips", trips.count},
          {"mean_ns", trips.time_each.count()},
          {"cpu_ns", trips.cpu_each.count()},
          {"caught", trips.caught}};
}

Json json_of(const Pacing& pacing) {
  return {{"sleeps", pacing.lateness.size()},        {"min_ns", pacing.percentile(0).count()},
          {"p50_ns", pacing.percentile(50).count()}, {"p90_ns", pacing.percentile(90).count()},
          {"p99_ns", pacing.percentile(99).count()}, {"cpu_ns", pacing.cpu_each().count()}};
}

Json json_of(const launcher::Jdk& jdk) {
  return {{"home", jdk.home.native()}, {"release", jdk.release()}, {"reason", jdk.reason}};
}

}  // namespace

std::string as_text(const Diagnosis& diagnosis) {
  const auto& [jdk, other, options, measured, checks] = diagnosis;
  std::string text =
      line("JDK", concat(jdk.release(), " at ", jdk.home.native(), ": ", jdk.reason));
  if (other) {
    text += line("java on PATH", concat(other->release(), " at ", other->home.native()));
    text += advice(
        "JAVA_HOME and PATH disagree. hotprims-java takes JAVA_HOME, so it runs another JDK than "
        "`java` does. Make them agree, or unset JAVA_HOME.");
  }
  text += line("options", options.empty() ? "the defaults" : options);
  text += line("tables", measured.why_unbound ? "NOT bound: " + *measured.why_unbound : "bound");

  text += "\n" + line("sleep(1)", "median late    p99 late    CPU each");
  text += line("stock", figures(measured.stock));
  text += line("hotprims", figures(measured.ours)) + "\n";
  text += line("submit().get()", " round trip    CPU each      caught");
  text += line("stock", figures(measured.stock_trips));
  text += line("hotprims", figures(measured.our_trips)) + "\n";
  for (const Check& check : checks) text += line(check.name, check.found) + advice(check.advice);
  return text;
}

std::string as_json(const Diagnosis& diagnosis) {
  const auto& [jdk, other, options, measured, checks] = diagnosis;
  Json all{{"jdk", json_of(jdk)},
           {"other_jdk_on_path", other ? json_of(*other) : Json()},
           {"options", options},
           {"bound", !measured.why_unbound},
           {"why_unbound", measured.why_unbound ? Json(*measured.why_unbound) : Json()},
           {"stock", json_of(measured.stock)},
           {"hotprims", json_of(measured.ours)},
           {"hand_offs",
            {{"stock", json_of(measured.stock_trips)}, {"hotprims", json_of(measured.our_trips)}}}};
  for (const Check& check : checks) {
    all["checks"].push_back({{"name", check.name},
                             {"found", check.found},
                             {"advice", check.advice.empty() ? Json() : Json(check.advice)}});
  }
  return all.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace hotprims::doctor
