#include "launcher/java/plan.hpp"

#include <unistd.h>

#include <span>

#include "launcher/java/class_path.hpp"

namespace hotprims::launcher {
namespace {

constexpr std::string_view kClassPathProperty = "-Djava.class.path=";

// Takes a size like 512k. One that is malformed is for the VM to report.
void read_size(std::string_view text, std::int64_t& size) {
  const auto unit = std::string_view("kKmMgGtT").find(text.empty() ? '?' : text.back());
  const std::size_t shift = unit == std::string_view::npos ? 0 : 10 * (unit / 2 + 1);
  if (shift != 0) text.remove_suffix(1);
  if (const std::int64_t count = parse_integer(text).value_or(-1); count >= 0) {
    size = count << shift;
  }
}

std::string deprecation(std::string_view name) {
  return concat("Warning: ", name, " option is deprecated and may be removed in a future release.");
}

class Planner {
 public:
  Planner(const Arguments& arguments, Dialect dialect, Warnings& warnings)
      : rest_(arguments), dialect_(dialect), warnings_(warnings) {}

  Result<LaunchPlan> plan(std::optional<std::string_view> class_path) && {
    if (class_path || !dialect_.has_modules()) set_class_path(class_path.value_or("."));
    while (!is_cut_short_ && !target_ && !rest_.empty() && rest_[0].starts_with('-')) {
      BOOST_OUTCOME_TRYV(read_option(take()));
    }
    if (!is_cut_short_) read_program();
    add("-Dsun.java.launcher=SUN_STANDARD");
    if (dialect_.passes_its_pid()) add(concat("-Dsun.java.launcher.pid=", getpid()));
    return std::move(plan_);
  }

 private:
  std::string_view take() {
    const std::string_view first = rest_.front();
    rest_ = rest_.subspan(1);
    return first;
  }

  // Gives the VM an option, and notes what the launcher needs to know of it.
  void add(std::string_view option) {
    if (option.starts_with("-Xss")) read_size(option.substr(4), plan_.sizes.stack);
    if (option.starts_with("-Xms")) read_size(option.substr(4), plan_.sizes.initial_heap);
    if (option.starts_with("-Xmx")) read_size(option.substr(4), plan_.sizes.max_heap);
    if (option.starts_with(kClassPathProperty)) has_class_path_ = true;
    if (option.starts_with("-Djava.awt.headless=")) is_headless_ = option.ends_with("=true");
    if (option == "-Xshare:dump" && dialect_.returns_from_dump()) plan_.has_work_done_by_vm = true;
    plan_.vm_options.emplace_back(option);
  }

  void set_class_path(std::string_view path) {
    add(concat(kClassPathProperty, expand_wildcards(path)));
  }

  Result<void> set_mode(Mode mode, std::string_view argument) {
    if (mode_ == Mode::kSource) {
      return error("Error: Option ", argument, " is not allowed with --source");
    }
    mode_ = mode;
    return success();
  }

  // The JDK's launcher follows some mistakes with its usage, which takes a VM to print.
  Result<void> end_with_usage(std::string_view argument, std::string_view missing) {
    warnings_.push_back(concat("Error: ", argument, " requires ", missing));
    plan_.usage = Usage::kFull;
    plan_.is_mistaken = is_cut_short_ = true;
    return success();
  }

  Result<void> read_option(std::string_view argument) {
    const Option* const option = find_option(argument, dialect_);
    if (option == nullptr) {
      add(argument);
    } else if (option->form == Option::Form::kValue) {
      return read_value(*option, argument);
    } else if (option->action == Action::kJar) {
      if (rest_.empty()) return end_with_usage(argument, "jar file specification");
      return set_mode(Mode::kJar, argument);
    } else {
      read_flag(*option, argument);
    }
    return success();
  }

  Result<void> read_value(const Option& option, std::string_view argument) {
    const bool is_joined = argument != option.name;
    std::optional<std::string_view> value;
    if (is_joined) {
      value = argument.substr(option.name.size() + 1);
    } else if (!rest_.empty() && !(dialect_.has_modules() && rest_[0].starts_with('-'))) {
      value = take();
    }

    if (option.action == Action::kSetting) return use_value(option, argument, value.value_or(""));
    const bool may_be_empty = option.action == Action::kClassPath ||
                              option.action == Action::kDescribeModule ||
                              argument == "--add-opens=";  // which the VM is left to refuse
    if (value && (may_be_empty || !value->empty())) return use_value(option, argument, *value);
    if (!dialect_.has_modules()) return end_with_usage(argument, option.text);
    const bool is_vague = is_joined && option.action == Action::kModuleOption;
    return error("Error: ", argument, " requires ",
                 is_vague ? "modules to be specified" : option.text);
  }

  Result<void> use_value(const Option& option, std::string_view argument, std::string_view value) {
    switch (option.action) {
      case Action::kClassPath:
        set_class_path(value);
        if (mode_ == Mode::kJar && dialect_.class_path_cancels_jar()) mode_ = Mode::kClass;
        break;
      case Action::kModule:
        add(concat("-Djdk.module.main=", value.substr(0, value.find('/'))));
        target_ = value;
        return set_mode(Mode::kModule, argument);
      case Action::kSource:
        add(concat("-Djdk.internal.javac.source=", value));
        mode_ = Mode::kSource;
        break;
      case Action::kDescribeModule:
        plan_.described_module = value;
        break;
      default:
        add(concat(option.name == "-p" ? "--module-path" : option.name, "=", value));
    }
    return success();
  }

  void read_flag(const Option& option, std::string_view argument) {
    switch (option.action) {
      case Action::kRenameOld:
        warnings_.push_back(deprecation(option.name));
        [[fallthrough]];
      case Action::kRename:
        if (!option.text.empty()) add(option.text);
        break;
      case Action::kAddXOld:
        warnings_.push_back(deprecation(option.name));
        [[fallthrough]];
      case Action::kAddX:
        add(concat("-X", argument.substr(1)));
        break;
      case Action::kProfile:
        add(concat(option.text, argument == option.name ? "java.prof"
                                                        : argument.substr(option.name.size() + 1)));
        break;
      case Action::kWithdrawn:
        warnings_.push_back(concat("Warning: ", argument, " option is no longer supported."));
        break;
      case Action::kSplash:
        has_splash_file_ = true;
        break;
      case Action::kDryRun:
        plan_.is_dry_run = true;
        break;
      default:
        read_report(option, argument);
    }
  }

  void read_report(const Option& option, std::string_view argument) {
    const auto choose_stream = [&] {
      if (argument.starts_with("--")) plan_.stream = Stream::kStdout;
    };
    is_cut_short_ = option.action >= Action::kVersion;
    switch (option.action) {
      case Action::kShowSettings:
        plan_.settings = argument;
        break;
      case Action::kShowResolvedModules:
        plan_.shows_resolved_modules = true;
        break;
      case Action::kListModules:
        plan_.lists_modules = true;
        break;
      case Action::kValidateModules:
        add(option.text);
        plan_.has_work_done_by_vm = true;
        break;
      case Action::kShowVersion:
        plan_.shows_version = true;
        return choose_stream();
      case Action::kVersion:
        plan_.prints_version = true;
        return choose_stream();
      case Action::kOwnVersion:
        plan_.prints_version = plan_.prints_own_version = true;
        break;
      case Action::kFullVersion:
        plan_.full_version = argument;
        break;
      case Action::kHelp:
        plan_.usage = Usage::kFull;
        return choose_stream();
      case Action::kExtraHelp:
        plan_.usage = Usage::kExtra;
        return choose_stream();
      default:
        break;
    }
  }

  void read_program() {
    if (!target_ && !rest_.empty()) target_ = take();
    if (!target_) {
      plan_.is_mistaken =
          !plan_.lists_modules && !plan_.described_module && !plan_.has_work_done_by_vm;
      // The source launcher has its own words for a missing file.
      if (dialect_.has_concise_usage()) {
        plan_.usage = Usage::kConcise;
      } else if (mode_ != Mode::kSource) {
        plan_.usage = Usage::kFull;
      }
      if (mode_ != Mode::kSource) return;
    } else if (mode_ == Mode::kClass) {
      if (!has_class_path_) set_class_path(".");
      if (is_source_file(*target_)) mode_ = Mode::kSource;
    }

    if (mode_ == Mode::kSource) {
      if (dialect_.announces_source_mode()) add("-Dsun.java.launcher.mode=source");
      add("--add-modules=ALL-DEFAULT");
      if (target_) plan_.arguments.push_back(*target_);
      target_ = dialect_.source_launcher();
    } else if (mode_ == Mode::kJar) {
      set_class_path(*target_);
      plan_.wants_splash_from_jar = !is_headless_ && !has_splash_file_;
    }
    plan_.mode = mode_;
    plan_.target = *target_;
    plan_.arguments.insert(plan_.arguments.end(), rest_.begin(), rest_.end());

    std::string command = concat("-Dsun.java.command=", plan_.target);
    for (const std::string& argument : plan_.arguments) command.append(" ").append(argument);
    add(command);
  }

  [[nodiscard]] bool is_source_file(const std::string& name) const {
    return dialect_.runs_source_files() && name.ends_with(".java") &&
           access(name.c_str(), F_OK) == 0;
  }

  std::span<const std::string> rest_;
  Dialect dialect_;
  Warnings& warnings_;
  LaunchPlan plan_;
  Mode mode_ = Mode::kClass;
  std::optional<std::string> target_;
  bool has_class_path_ = false;
  bool has_splash_file_ = false;
  bool is_headless_ = false;
  bool is_cut_short_ = false;  // The rest of the line is ignored.
};

}  // namespace

Result<LaunchPlan> plan_launch(const Arguments& arguments,
                               std::optional<std::string_view> class_path, Dialect dialect,
                               Warnings& warnings) {
  return Planner(arguments, dialect, warnings).plan(class_path);
}

}  // namespace hotprims::launcher
