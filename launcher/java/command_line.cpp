#include "launcher/java/command_line.hpp"

#include <algorithm>
#include <cctype>
#include <initializer_list>

#include "launcher/java/class_path.hpp"

namespace hotprims::launcher {

const std::string_view kUsage = R"(Usage: hotprims-java [options] <main class> [arguments...]
       hotprims-java [options] -jar <jar file> [arguments...]
       hotprims-java [options] -m <module>[/<main class>] [arguments...]

Runs a Java program as `java` does, with precise waits. The JDK is $JAVA_HOME,
or else the one whose `java` is on PATH.

  -cp, -classpath, --class-path <path>   where to look for classes
  -version, --version                    print the JDK's version and exit
  -showversion, --show-version           print it and go on
  -h, -help, --help                      print this text and exit

-D, -X, -XX, module and agent options go to the VM. Options for hotprims itself
go in $HOTPRIMS_OPTIONS.
)";

namespace {

using Arguments = std::span<const std::string_view>;

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

// What the JDK's launcher does itself, and we do not. The VM would call these unrecognised.
bool is_unsupported(std::string_view name) {
  return name.starts_with("@") || name.starts_with("-XshowSettings") ||
         name.starts_with("-splash:") ||
         is_one_of(name, {"--source", "--list-modules", "--describe-module", "-d",
                          "--validate-modules", "--show-module-resolution", "--dry-run", "-X",
                          "--help-extra", "-fullversion", "--full-version", "--disable-@files"});
}

Error unsupported(std::string_view what) {
  return error("hotprims-java: ", what, " is not supported. Run the JDK's own java with ",
               "LD_PRELOAD or -agentpath instead.");
}

// What the option's value is, in the words of the JDK's message. Null if it takes none.
const char* value_needed_by(std::string_view name) {
  if (is_one_of(name, {"-cp", "-classpath", "--class-path"})) return "class path specification";
  if (is_one_of(name, {"-m", "--module"})) return "module name";
  if (is_one_of(name, {"-p", "--module-path", "--upgrade-module-path"})) {
    return "module path specification";
  }
  if (is_one_of(name, {"--add-modules", "--limit-modules", "--add-exports", "--add-opens",
                       "--add-reads", "--patch-module", "--enable-native-access"})) {
    return "modules to be specified";
  }
  return nullptr;
}

// A size like 512k. Zero if it is malformed, which the VM will report.
std::size_t parse_stack_size(std::string_view text) {
  constexpr std::size_t kSmallest = std::size_t{64} * 1024;  // to get as far as the VM's own check
  const auto unit = text.empty() ? std::string_view::npos
                                 : std::string_view("kmgt").find(static_cast<char>(
                                       std::tolower(static_cast<unsigned char>(text.back()))));
  const std::size_t shift = unit == std::string_view::npos ? 0 : 10 * (unit + 1);
  if (shift != 0) text.remove_suffix(1);
  const std::int64_t count = parse_integer(text).value_or(0);
  return count <= 0 ? 0 : std::max(static_cast<std::size_t>(count) << shift, kSmallest);
}

class Planner {
 public:
  explicit Planner(Arguments arguments) : rest_(arguments) {}

  Result<LaunchPlan> plan(std::optional<std::string_view> class_path) && {
    if (class_path) set_class_path(*class_path);
    while (!done_ && !rest_.empty() && (rest_[0].starts_with('-') || rest_[0].starts_with('@'))) {
      BOOST_OUTCOME_TRYV(read_option(take()));
    }
    if (!done_ && !rest_.empty()) {
      BOOST_OUTCOME_TRYV(read_target(take()));
    }
    finish();
    return std::move(plan_);
  }

 private:
  std::string_view take() {
    const std::string_view first = rest_.front();
    rest_ = rest_.subspan(1);
    return first;
  }

  void add(std::string option) { plan_.vm_options.push_back(std::move(option)); }

  void set_class_path(std::string_view path) {
    add(concat("-Djava.class.path=", expand_wildcards(path)));
  }

  Result<void> read_option(std::string_view option) {
    const auto equals = option.starts_with("--") ? option.find('=') : std::string_view::npos;
    const std::string_view name = option.substr(0, equals);
    if (is_unsupported(name)) return unsupported(option);

    if (const char* const needed = value_needed_by(name)) {
      if (equals != std::string_view::npos) return read_value(name, option.substr(equals + 1));
      if (rest_.empty()) return error("Error: ", name, " requires ", needed);
      return read_value(name, take());
    }
    if (option == "-jar") {
      if (rest_.empty()) return error("Error: -jar requires jar file specification");
      is_jar_ = true;
    } else {
      read_flag(option);
    }
    return success();
  }

  Result<void> read_value(std::string_view name, std::string_view value) {
    if (is_one_of(name, {"-cp", "-classpath", "--class-path"})) {
      set_class_path(value);
    } else if (is_one_of(name, {"-m", "--module"})) {
      add(concat("-Djdk.module.main=", value.substr(0, value.find('/'))));
      set_target(Mode::kModule, value);
    } else {
      add(concat(name == "-p" ? "--module-path" : name, "=", value));
    }
    return success();
  }

  void read_flag(std::string_view flag) {
    constexpr std::string_view kTracking = "-XX:NativeMemoryTracking=";
    const Stream stream = flag.starts_with("--") ? Stream::kStdout : Stream::kStderr;
    if (is_one_of(flag, {"-version", "--version"})) {
      plan_.version = stream;
      done_ = true;
    } else if (is_one_of(flag, {"-showversion", "--show-version"})) {
      plan_.version = stream;
    } else if (is_one_of(flag, {"-h", "-help", "-?", "--help"})) {
      plan_.help = stream;
      done_ = true;
    } else if (flag == "-noverify") {
      add("-Xverify:none");
    } else if (flag == "-Xdiag") {
      add("-Dsun.java.launcher.diag=true");
    } else if (!is_one_of(flag,
                          {"-server", "-client", "-d64"})) {  // A 64-bit JDK has only the one VM.
      if (flag.starts_with("-Xss")) plan_.stack_size = parse_stack_size(flag.substr(4));
      if (flag.starts_with(kTracking)) plan_.memory_tracking = flag.substr(kTracking.size());
      dumps_archive_ = dumps_archive_ || flag == "-Xshare:dump";
      add(std::string(flag));
    }
  }

  Result<void> read_target(std::string_view target) {
    if (!is_jar_ && target.ends_with(".java")) return unsupported("running a source file");
    set_target(is_jar_ ? Mode::kJar : Mode::kClass, target);
    return success();
  }

  void set_target(Mode mode, std::string_view target) {
    plan_.mode = mode;
    plan_.target = target;
    plan_.arguments.assign(rest_.begin(), rest_.end());
    done_ = true;
  }

  void finish() {
    if (plan_.mode == Mode::kJar) set_class_path(plan_.target);
    if (plan_.mode != Mode::kNothing) {
      std::string command = concat("-Dsun.java.command=", plan_.target);
      for (const std::string& argument : plan_.arguments) command += concat(" ", argument);
      add(std::move(command));
    }
    add("-Dsun.java.launcher=SUN_STANDARD");
    plan_.asked_for_nothing = !done_ && !dumps_archive_;

    const bool has_class_path = std::any_of(
        plan_.vm_options.begin(), plan_.vm_options.end(),
        [](const std::string& option) { return option.starts_with("-Djava.class.path="); });
    if (plan_.mode == Mode::kClass && !has_class_path) set_class_path(".");
  }

  Arguments rest_;
  LaunchPlan plan_;
  bool is_jar_ = false;
  bool dumps_archive_ = false;
  bool done_ = false;  // The rest of the line is the program's, or is ignored.
};

}  // namespace

Result<LaunchPlan> plan_launch(Arguments arguments, std::optional<std::string_view> class_path) {
  return Planner(arguments).plan(class_path);
}

}  // namespace hotprims::launcher
