#include "tools/javap/arguments.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <ranges>

namespace hotprims::javap {
namespace {

template <typename Value>
struct Row {
  std::string_view name;
  Value value;
};

constexpr auto kSwitches = std::to_array<Row<bool Style::*>>({
    {"-v", &Style::verbose},
    {"-verbose", &Style::verbose},
    {"-all", &Style::verbose},
    {"-c", &Style::code},
    {"-l", &Style::lines},
    {"-s", &Style::descriptors},
    {"-constants", &Style::constants},
    {"-sysinfo", &Style::system_info},
});

constexpr auto kQuestions = std::to_array<Row<bool Request::*>>({
    {"--help", &Request::help},
    {"-help", &Request::help},
    {"-h", &Request::help},
    {"-?", &Request::help},
    {"-version", &Request::version},
    {"-fullversion", &Request::version},
});

// In the order in which javap names those that clash.
constexpr auto kVisibilities = std::to_array<Row<Visibility>>({
    {"-private", Visibility::kPrivate},
    {"-public", Visibility::kPublic},
    {"-protected", Visibility::kProtected},
    {"-p", Visibility::kPrivate},
    {"-package", Visibility::kPackage},
});

constexpr auto kPlaces = std::to_array<Row<std::optional<std::string> Places::*>>({
    {"-cp", &Places::class_path},
    {"-classpath", &Places::class_path},
    {"--class-path", &Places::class_path},
    {"-bootclasspath", &Places::boot_class_path},
    {"--boot-class-path", &Places::boot_class_path},
    {"--module-path", &Places::module_path},
    {"--upgrade-module-path", &Places::upgrade_module_path},
    {"--system", &Places::system},
    {"--multi-release", nullptr},
});

template <typename Rows>
const auto* find_row(const Rows& rows, std::string_view name) {
  const auto* const row =
      std::ranges::find_if(rows, [name](const auto& one) { return one.name == name; });
  return row == rows.end() ? nullptr : row;
}

bool has_modules(std::string_view home) {
  std::error_code ignored;
  return exists(std::filesystem::path(home) / "lib/modules", ignored);
}

class Parser {
 public:
  explicit Parser(std::span<const std::string_view> arguments) {
    // These are for the VM that runs javap, wherever they stand.
    std::ranges::copy_if(std::views::reverse(arguments), std::back_inserter(rest_),
                         [](std::string_view argument) { return !argument.starts_with("-J"); });
  }

  Result<Request, UsageError> run() && {
    request_.help = rest_.empty();
    while (!rest_.empty() && rest_.back().starts_with('-')) {
      if (auto failure = take_option()) return *std::move(failure);
    }
    request_.classes.assign(rest_.rbegin(), rest_.rend());
    if (visibilities_.size() > 1) return clash();

    Style& style = request_.style;
    style.descriptors = style.descriptors || style.verbose;
    style.system_info = style.system_info || style.verbose;
    if (style.lines && !style.code && !style.verbose) {
      request_.warning =
          "bad combination of options: -l without -c, line number and local variable tables will "
          "not be printed";
    }
    return std::move(request_);
  }

 private:
  std::string_view take() {
    const std::string_view next = rest_.back();
    rest_.pop_back();
    return next;
  }

  std::optional<UsageError> take_option() {
    const std::string_view option = take();
    if (const auto* const on = find_row(kSwitches, option)) {
      request_.style.*on->value = true;
    } else if (const auto* const question = find_row(kQuestions, option)) {
      request_.*question->value = true;
    } else if (const auto* const visibility = find_row(kVisibilities, option)) {
      choose(*visibility);
    } else if (option == "--module" || option == "-m") {
      if (rest_.empty()) return UsageError{concat("no value given for ", option)};
      request_.places.module = take();
    } else if (option == "-verify" || option.starts_with("-XD")) {
      return UsageError{concat(option, " is not supported: use the JDK's javap"), false};
    } else {
      return take_place(option);
    }
    return std::nullopt;
  }

  std::optional<UsageError> take_place(std::string_view option) {
    const std::size_t equals = option.starts_with("--") ? option.find('=') : std::string_view::npos;
    const auto* const row = find_row(kPlaces, option.substr(0, equals));
    if (row == nullptr) return UsageError{concat("unknown option: ", option)};
    UsageError invalid{concat("invalid use of option: ", option)};
    if (equals == std::string_view::npos && rest_.empty()) return invalid;
    const std::string_view value =
        equals == std::string_view::npos ? take() : option.substr(equals + 1);
    if (row->value == &Places::system && value != "none" && !has_modules(value)) return invalid;
    if (row->value != nullptr) {
      request_.places.*row->value = value;
      return std::nullopt;
    }
    const std::int64_t release = parse_integer(value).value_or(0);
    if (release < 1 || release > INT32_MAX) return invalid;
    request_.places.release = static_cast<int>(release);
    return std::nullopt;
  }

  void choose(const Row<Visibility>& row) {
    request_.style.visibility = row.value;
    if (std::ranges::none_of(visibilities_,
                             [&row](const auto* old) { return old->value == row.value; })) {
      visibilities_.push_back(&row);
    }
  }

  // -p and -package stay in the order in which they were given.
  UsageError clash() {
    const auto* const tie = find_row(kVisibilities, "-p");
    std::ranges::stable_sort(visibilities_, [tie](const auto* a, const auto* b) {
      return std::min(a, tie) < std::min(b, tie);
    });
    std::string message = "bad combination of options:";
    for (const auto* const row : visibilities_) message.append(" ").append(row->name);
    return {message, false};
  }

  std::vector<std::string_view> rest_;  // The next is last.
  std::vector<const Row<Visibility>*> visibilities_;
  Request request_;
};

}  // namespace

Result<Request, UsageError> parse_arguments(std::span<const std::string_view> arguments) {
  return Parser(arguments).run();
}

std::string_view help_text() {
  return R"(Lists class files as JDK 25's javap does, without starting a JVM.
Usage: hotprims javap [OPTION...] CLASS...

CLASS is a name (java.util.Map.Entry), a class file, a file:, jar: or jrt: URL, or for all the
classes in it a jar, a jmod or a folder (./classes). Options come first.

What to list:
  -public                       Public members only
  -protected                    Public and protected members
  -package                      All but private members (the default)
  -p, -private                  All members
  -c                            Bytecode
  -l                            With -c, the tables of lines and local variables
  -s                            Descriptors
  -constants                    The values of constant fields
  -sysinfo                      Each file's place, date, size and SHA-256
  -v, -verbose                  The constant pool, flags, bytecode and all attributes

Where to look:
  -cp, --class-path PATH        Jars and folders (the default is $CLASSPATH, or else ".")
  -bootclasspath PATH           Jars and folders to search before those
  --multi-release N             Take the classes for Java N from multi-release jars
  -m, --module NAME             Only in this module
  --module-path PATH            Modules for --module, after the JDK's
  --upgrade-module-path PATH    Modules for --module, before the JDK's
  --system HOME|none            The JDK (the default is $JAVA_HOME, or else that of java on PATH)

  -version                      The release of javap that this matches
  -h, --help                    This text

Exit status: 0, or 1 if the last CLASS had an error, or 2 for bad options.
)";
}

}  // namespace hotprims::javap
