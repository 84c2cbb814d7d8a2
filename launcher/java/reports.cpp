#include "launcher/java/reports.hpp"

#include <cstdio>

namespace hotprims::launcher {
namespace {

using vm::JavaResult;

class Reporter {
 public:
  Reporter(LauncherHelper& helper, const LaunchPlan& plan, Dialect dialect)
      : helper_(helper), plan_(plan), dialect_(dialect) {}

  JavaResult<void> settings(const std::string& option) {
    jobject text = BOOST_OUTCOME_TRYX(helper_.string(option));
    const char* const descriptor =
        dialect_.has_modules() ? "(ZLjava/lang/String;JJJ)V" : "(ZLjava/lang/String;JJJZ)V";
    return helper_.call("showSettings", descriptor, JNI_TRUE, text, jlong{plan_.sizes.initial_heap},
                        jlong{plan_.sizes.max_heap}, jlong{plan_.sizes.stack},
                        is_server_class_machine());
  }

  JavaResult<void> module(const std::string& name) {
    jobject text = BOOST_OUTCOME_TRYX(helper_.string(name));
    return helper_.call("describeModule", "(Ljava/lang/String;)V", text);
  }

  JavaResult<void> version() {
    const char* const method =
        plan_.shows_version && dialect_.spaces_out_version() ? "println" : "print";
    BOOST_OUTCOME_TRYV(dialect_.has_modules()
                           ? helper_.call_in("java/lang/VersionProps", method, "(Z)V", to_stderr())
                           : helper_.call_in("sun/misc/Version", method, "()V"));
    if (plan_.prints_own_version) {
      std::fputs("hotprims " HOTPRIMS_VERSION "\n", to_stderr() ? stderr : stdout);
    }
    return success();
  }

  JavaResult<void> usage(const std::vector<KnownVm>& vms) {
    if (plan_.usage == Usage::kConcise) {
      return helper_.call("printConciseUsageMessage", "(Z)V", to_stderr());
    }
    if (plan_.usage == Usage::kExtra) {
      return helper_.call("printXUsageMessage", "(Z)V", to_stderr());
    }
    jobject program = BOOST_OUTCOME_TRYX(helper_.string("java"));
    BOOST_OUTCOME_TRYV(helper_.call("initHelpMessage", "(Ljava/lang/String;)V", program));
    BOOST_OUTCOME_TRYV(list_vms(vms));
    return helper_.call("printHelpMessage", "(Z)V", to_stderr());
  }

 private:
  [[nodiscard]] bool to_stderr() const { return plan_.stream == Stream::kStderr; }

  JavaResult<void> append(const char* method, const std::string& option, const std::string& vm) {
    jobject first = BOOST_OUTCOME_TRYX(helper_.string(option));
    jobject second = BOOST_OUTCOME_TRYX(helper_.string(vm));
    return helper_.call(method, "(Ljava/lang/String;Ljava/lang/String;)V", first, second);
  }

  // Only JDK 8 lists the default VM too, and says why it is the default.
  JavaResult<void> list_vms(const std::vector<KnownVm>& vms) {
    for (std::size_t i = dialect_.has_modules() ? 1 : 0; i < vms.size(); ++i) {
      if (vms[i].kind != KnownVm::Kind::kKnown) continue;
      BOOST_OUTCOME_TRYV(append("appendVmSelectMessage", vms[i].option, vms[i].name()));
    }
    for (std::size_t i = 1; i < vms.size(); ++i) {
      if (vms[i].kind != KnownVm::Kind::kAlias) continue;
      BOOST_OUTCOME_TRYV(
          append("appendVmSynonymMessage", vms[i].option, vms[i].alias_of.substr(1)));
    }
    if (dialect_.has_modules()) return success();
    jobject name = BOOST_OUTCOME_TRYX(helper_.string(vms[0].name()));
    return helper_.call("appendVmErgoMessage", "(ZLjava/lang/String;)V", is_server_class_machine(),
                        name);
  }

  LauncherHelper& helper_;
  const LaunchPlan& plan_;
  Dialect dialect_;
};

}  // namespace

JavaResult<bool> make_reports(LauncherHelper& helper, const LaunchPlan& plan,
                              const std::vector<KnownVm>& vms, Dialect dialect) {
  Reporter report(helper, plan, dialect);
  if (plan.settings) {
    BOOST_OUTCOME_TRYV(report.settings(*plan.settings));
  }
  if (plan.shows_resolved_modules) {
    BOOST_OUTCOME_TRYV(helper.call("showResolvedModules", "()V"));
  }
  if (plan.lists_modules) {
    BOOST_OUTCOME_TRYV(helper.call("listModules", "()V"));
    return false;
  }
  if (plan.described_module) {
    BOOST_OUTCOME_TRYV(report.module(*plan.described_module));
    return false;
  }
  if (plan.prints_version || plan.shows_version) {
    BOOST_OUTCOME_TRYV(report.version());
  }
  if (plan.prints_version || plan.has_work_done_by_vm) return false;
  if (plan.usage == Usage::kNone) return true;
  BOOST_OUTCOME_TRYV(report.usage(vms));
  return false;
}

}  // namespace hotprims::launcher
