#include "native/entry/control.hpp"

#include <mutex>
#include <optional>
#include <utility>

#include "native/entry/bind.hpp"
#include "native/entry/bridge.hpp"
#include "native/entry/options.hpp"
#include "native/entry/sleep_rewrite.hpp"
#include "prims/base/log.hpp"
#include "prims/observe/report.hpp"
#include "prims/observe/status.hpp"
#include "prims/os/environment.hpp"
#include "prims/os/mailbox.hpp"
#include "prims/vm/thread_object.hpp"
#include "prims/wait/engine.hpp"
#include "prims/wait/switch.hpp"

namespace hotprims::native {
namespace {

using vm::Moment;
using Code = Reply::Code;

// What has become of hotprims in this process. It is never destroyed.
class Installation {
 public:
  // Leaves it to the caller to register the MXBean, if `wants_bean` comes back true.
  Reply set(JNIEnv* env, std::string_view text, Moment moment, bool& wants_bean) {
    auto options = parse(text);
    if (!options) return {Code::kRefused, options.error().message};
    if (env == nullptr && needs_vm(options.value())) return {Code::kNeedsVm};
    if (const auto opened = open_files(options.value()); !opened) {
      return {Code::kRefused, opened.error().message};
    }
    options_ = std::move(options).value();

    if (!is_bound_ && !options_->off && !failure_) bind(env, moment);
    if (!is_bound_) return state();
    if (std::exchange(options_->redefine, false) && why_sleep_rounds_) {
      note_rewrite(redefine_sleep(env, vm::Host::found()), "");
    }
    wants_bean = std::exchange(options_->jmx, false);
    wait::engine().configure(options_->config);
    wait::is_switched_on = !options_->off;
    return state();
  }

  // The text of a bound one is what a user should be warned of, if anything.
  [[nodiscard]] Reply state() const {
    if (is_bound_) return {options_->off ? Code::kOff : Code::kOn, why_sleep_rounds_.value_or("")};
    if (!options_) return {Code::kUnbound, "it has not been installed"};
    if (options_->off) return {Code::kOff};
    return {Code::kUnbound, *failure_};
  }

  [[nodiscard]] Reply status(std::string (*write)(const observe::Status&),
                             observe::Span span) const {
    Reply reply = state();
    if (!is_bound_) {
      return reply.code == Code::kOff ? Reply{Code::kUnbound, "the option off is set"} : reply;
    }
    observe::Status status = observe::take_status(span);
    status.is_on = !options_->off;
    status.options = describe(options_->config);
    if (why_sleep_rounds_) status.notes.push_back(*why_sleep_rounds_);
    return {reply.code, write(status)};
  }

 private:
  [[nodiscard]] Result<Options> parse(std::string_view text) const {
    if (options_) return parse_options(text, *options_);
    return parse_options(concat(os::variable("HOTPRIMS_OPTIONS").value_or(""), ",", text));
  }

  [[nodiscard]] bool needs_vm(const Options& options) const {
    return !is_bound_ || options.log || options.report || options.jmx || options.redefine;
  }

  Result<void> open_files(Options& options) const {
    if (options.log) {
      BOOST_OUTCOME_TRYV(log::open(*std::exchange(options.log, {})));
    }
    if (options.report && (is_bound_ || !options.off)) {
      BOOST_OUTCOME_TRYV(observe::open_report(*std::exchange(options.report, {})));
    }
    return success();
  }

  void bind(JNIEnv* env, Moment moment) {
    if (const auto bound = bind_tables(env, options_->config, moment); !bound) {
      failure_ = bound.error().message;
      return;
    }
    is_bound_ = true;
    observe::start_accounts();
    observe::report_at_exit();
    os::serve_mailbox([](std::string_view request) { return answer(nullptr, request).encoded(); });
    if (vm::sleeps_in_millis()) {
      note_rewrite(rewrite_sleep(env, vm::Host::found(), moment),
                   moment == Moment::kLater ? " The option redefine can change that." : "");
    }
  }

  void note_rewrite(const Result<void>& rewritten, std::string_view advice) {
    why_sleep_rounds_.reset();
    if (rewritten) return;
    why_sleep_rounds_ =
        concat("Thread.sleep(long, int) still rounds: ", rewritten.error().message, ".", advice);
  }

  std::optional<Options> options_;  // with what is still to be done, once any have been given
  bool is_bound_ = false;
  std::optional<std::string> failure_;  // to bind, which is tried only once
  std::optional<std::string> why_sleep_rounds_;
};

constinit std::mutex lock;

Installation& installation() {
  static constinit Installation* only = nullptr;
  if (only == nullptr) only = new Installation;
  return *only;
}

// The bean is registered outside the lock, since a listener of the MBean server may read it then.
Reply set(JNIEnv* env, std::string_view options, Moment moment) {
  bool wants_bean = false;
  std::unique_lock locked(lock);
  Reply reply = installation().set(env, options, moment, wants_bean);
  locked.unlock();
  if (!wants_bean) return reply;
  const auto registered =
      moment == Moment::kStartUp ? register_bean_once_started() : register_bean(env);
  return registered ? reply : Reply{Code::kRefused, registered.error().message};
}

}  // namespace

Reply start(JNIEnv* env, std::string_view agent_options) {
  return set(env, agent_options, Moment::kStartUp);
}

Reply answer(JNIEnv* env, std::string_view request) {
  const std::string_view verb = request.substr(0, request.find(' '));
  const std::string_view rest = request.substr(verb.size());
  if (verb == "set") return set(env, rest, Moment::kLater);

  const std::scoped_lock locked(lock);
  const auto span = rest == " new" ? observe::Span::kSinceLastAsked : observe::Span::kSinceBound;
  if (verb == "state") return installation().state();
  if (verb == "text") return installation().status(&observe::as_text, span);
  if (verb == "json") return installation().status(&observe::as_json, span);
  if (verb == "rows") return installation().status(&observe::as_rows, span);
  return {Code::kRefused,
          concat("this release of hotprims knows no request '", escaped(verb), "'")};
}

}  // namespace hotprims::native
