#include "launcher/audit/audit.hpp"

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "launcher/audit/check.hpp"
#include "launcher/audit/load.hpp"
#include "launcher/tool/support/output.hpp"
#include "prims/os/environment.hpp"

namespace hotprims::audit {
namespace {

namespace fs = std::filesystem;

Result<Report> audit(const Request& request, const std::optional<fs::path>& scratch) {
  Inputs inputs = BOOST_OUTCOME_TRYX(read_inputs(request.inputs, request.libraries, scratch));
  // To pass would hide a wrong path in a CI job.
  if (inputs.superclasses.empty()) return error("there is no class file in what was given");
  if (scratch) {
    BOOST_OUTCOME_TRYV(
        load_libraries(inputs, *scratch, std::chrono::seconds(request.load_timeout_seconds)));
  }
  return check(inputs);
}

Result<Report> audit_with_scratch_folder(const Request& request) {
  std::error_code ignored;
  const std::string_view parent = os::variable("TMPDIR").value_or("");
  std::string folder = fs::absolute(parent.empty() ? "/tmp" : parent, ignored) / "hotprims-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) {
    return error("cannot make ", folder, ": ", std::strerror(errno), ". Set TMPDIR.");
  }
  auto report = audit(request, folder);
  fs::remove_all(folder, ignored);
  return report;
}

}  // namespace

int run(const Request& request) {
  const auto report =
      request.load ? audit_with_scratch_folder(request) : audit(request, std::nullopt);
  if (!report) return launcher::fail(report.error());
  return launcher::finish(
      request.json ? to_json(report.value()) : to_text(report.value(), request.verbose),
      report.value().exit_status());
}

}  // namespace hotprims::audit
