#include "tools/audit/audit.hpp"

#include "tools/audit/check.hpp"
#include "tools/audit/loading.hpp"
#include "tools/audit/reader.hpp"
#include "tools/audit/real_load.hpp"
#include "tools/support/output.hpp"
#include "tools/support/scratch_folder.hpp"
#include "tools/support/text.hpp"

namespace hotprims::audit {
namespace {

namespace fs = std::filesystem;

Result<Report> audit(const Request& request, const std::optional<fs::path>& scratch) {
  Target target = BOOST_OUTCOME_TRYX(Target::named(request.target));
  Inputs inputs = BOOST_OUTCOME_TRYX(read_inputs(request.inputs, request.libraries, scratch));
  // To pass would hide a wrong path in a CI job.
  if (inputs.superclasses.empty()) return error("there is no class file in what was given");
  if (scratch) {
    BOOST_OUTCOME_TRYV(load_libraries(inputs, target, *scratch,
                                      std::chrono::seconds(request.load_timeout_seconds)));
  }
  Report report = check(inputs);
  check_loading(inputs, target, report);
  return report;
}

int audit_and_print(const Request& request, const std::optional<fs::path>& scratch) {
  const auto report = audit(request, scratch);
  if (!report) return tools::fail(error(tools::printable(report.error().message)));
  return tools::finish(
      request.json ? to_json(report.value()) : to_text(report.value(), request.verbose),
      report.value().exit_status());
}

}  // namespace

int run(const Request& request) {
  if (!request.load) return audit_and_print(request, std::nullopt);
  const auto status = tools::with_scratch_folder(
      [&](const fs::path& scratch) { return audit_and_print(request, scratch); });
  return status ? status.value() : tools::fail(status.error());
}

}  // namespace hotprims::audit
