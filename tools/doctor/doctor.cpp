#include "tools/doctor/doctor.hpp"

#include "launcher/jdk/choice.hpp"
#include "prims/os/environment.hpp"
#include "tools/doctor/print.hpp"
#include "tools/support/output.hpp"

namespace hotprims::doctor {
namespace {

// The jre folder of a JDK 8 is the same JDK, and has the same libraries.
std::optional<launcher::Jdk> other_on_path(const launcher::Jdk& chosen) {
  const auto found = launcher::jdk_on_path(os::variable("PATH").value_or(""), {});
  if (!found || found.value().lib == chosen.lib) return std::nullopt;
  return found.value();
}

Result<Diagnosis> examine() {
  const launcher::Jdk jdk = BOOST_OUTCOME_TRYX(launcher::find_jdk());
  const Machine before = read_machine();
  Measurement measured = BOOST_OUTCOME_TRYX(measure(jdk));
  return Diagnosis{.jdk = jdk,
                   .other_on_path = other_on_path(jdk),
                   .options = std::string(os::variable("HOTPRIMS_OPTIONS").value_or("")),
                   .measured = std::move(measured),
                   .checks = check_machine(before, read_machine())};
}

}  // namespace

int run(const Request& request) {
  const auto diagnosis = examine();
  if (!diagnosis) return tools::fail(diagnosis.error());
  return tools::finish((request.json ? as_json : as_text)(diagnosis.value()),
                       diagnosis.value().measured.why_unbound ? 1 : 0);
}

}  // namespace hotprims::doctor
