#include "launcher/java/options.hpp"

#include <algorithm>
#include <array>

namespace hotprims::launcher {
namespace {

using enum Action;
using enum Option::Form;

constexpr std::string_view kAPath = "class path specification";
constexpr std::string_view kAModulePath = "module path specification";
constexpr std::string_view kAModule = "module name";
constexpr std::string_view kModules = "modules to be specified";

constexpr auto kOptions = std::to_array<Option>({
    // What to run.
    {"-jar", kWord, kJar},
    {"-m", kValue, kModule, kAModule, 9},
    {"--module", kValue, kModule, kAModule, 9},
    {"--source", kValue, kSource, "source version", 11},
    {"--dry-run", kWord, kDryRun, "", 9},

    // Where to find it.
    {"-cp", kValue, kClassPath, kAPath},
    {"-classpath", kValue, kClassPath, kAPath},
    {"--class-path", kValue, kClassPath, kAPath, 9},
    {"-p", kValue, kModuleOption, kAModulePath, 9},
    {"--module-path", kValue, kModuleOption, kAModulePath, 9},
    {"--upgrade-module-path", kValue, kModuleOption, kAModulePath, 9},
    {"--add-modules", kValue, kModuleOption, kModules, 9},
    {"--limit-modules", kValue, kModuleOption, kModules, 9},
    {"--add-exports", kValue, kModuleOption, kModules, 9},
    {"--add-opens", kValue, kModuleOption, kModules, 9},
    {"--add-reads", kValue, kModuleOption, kModules, 9},
    {"--patch-module", kValue, kModuleOption, kModules, 9},
    {"--enable-native-access", kValue, kModuleOption, kModules, 17},

    // What to report.
    {"-version", kWord, kVersion},
    {"--version", kWord, kVersion, "", 9},
    {"--hotprims-version", kWord, kOwnVersion},
    {"-showversion", kWord, kShowVersion},
    {"--show-version", kWord, kShowVersion, "", 9},
    {"-fullversion", kWord, kFullVersion},
    {"--full-version", kWord, kFullVersion, "", 9},
    {"-help", kWord, kHelp},
    {"-h", kWord, kHelp},
    {"-?", kWord, kHelp},
    {"--help", kWord, kHelp, "", 9},
    {"-X", kWord, kExtraHelp},
    {"--help-extra", kWord, kExtraHelp, "", 9},
    {"-XshowSettings", kWord, kShowSettings},
    {"-XshowSettings:", kPrefix, kShowSettings},
    {"--list-modules", kWord, kListModules, "", 9},
    {"-d", kValue, kDescribeModule, kAModule, 9},
    {"--describe-module", kValue, kDescribeModule, kAModule, 9},
    {"--validate-modules", kWord, kValidateModules, "-Djdk.module.validation=true", 9},
    {"--show-resolved-modules", kWord, kShowResolvedModules, "", 9},
    {"--show-module-resolution", kWord, kRename, "-Djdk.module.showModuleResolution=true", 9},
    {"-Xdiag", kWord, kRename, "-Dsun.java.launcher.diag=true"},

    {"-splash:", kPrefix, kSplash},
    {"--disable-@files", kWord, kIgnore, "", 20},  // Earlier launchers give it to the VM to refuse.

    // Spellings from long ago.
    {"-noverify", kWord, kRename, "-Xverify:none"},
    {"-verify", kWord, kRename, "-Xverify:all", 0, 23},
    {"-verify", kWord, kRenameOld, "-Xverify:all", 24},
    {"-verifyremote", kWord, kRename, "-Xverify:remote", 0, 23},
    {"-verifyremote", kWord, kRenameOld, "-Xverify:remote", 24},
    {"-verbosegc", kWord, kRename, "-verbose:gc", 0, 23},
    {"-verbosegc", kWord, kRenameOld, "-verbose:gc", 24},
    {"-noclassgc", kWord, kRename, "-Xnoclassgc", 0, 23},
    {"-noclassgc", kWord, kRenameOld, "-Xnoclassgc", 24},
    {"-debug", kWord, kRename, "-Xdebug", 0, 21},
    {"-debug", kWord, kRenameOld, "", 22},
    {"-Xfuture", kWord, kRename, "-Xverify:all", 0, 12},
    {"-Xfuture", kWord, kRenameOld, "-Xverify:all", 13, 23},
    {"-t", kWord, kRename, "-Xt", 0, 23},
    {"-tm", kWord, kRename, "-Xtm", 0, 23},
    {"-ss", kPrefix, kAddX, "", 0, 23},
    {"-ss", kPrefix, kAddXOld, "", 24},
    {"-ms", kPrefix, kAddX, "", 0, 23},
    {"-ms", kPrefix, kAddXOld, "", 24},
    {"-mx", kPrefix, kAddX, "", 0, 23},
    {"-mx", kPrefix, kAddXOld, "", 24},
    {"-oss", kPrefix, kAddX, "", 0, 23},
    {"-checksource", kWord, kWithdrawn, "", 0, 23},
    {"-cs", kWord, kWithdrawn, "", 0, 23},
    {"-noasyncgc", kWord, kWithdrawn, "", 0, 23},
    {"-prof", kPrefix, kProfile, "-Xrunhprof:cpu=old,file=", 0, 8},
    {"-d64", kWord, kIgnore, "", 0, 8},
    {"-d32", kWord, kIgnore, "", 0, 8},
    {"-version:", kPrefix, kIgnore, "", 0, 8},
    {"-jre-restrict-search", kWord, kIgnore, "", 0, 8},
    {"-no-jre-restrict-search", kWord, kIgnore, "", 0, 8},
});

bool matches(const Option& option, std::string_view argument) {
  if (!argument.starts_with(option.name)) return false;
  const std::string_view rest = argument.substr(option.name.size());
  return rest.empty() || option.form == kPrefix ||
         (option.form == kValue && option.name.starts_with("--") && rest.starts_with('='));
}

}  // namespace

const Option* find_option(std::string_view argument, Dialect dialect) {
  const auto* const found = std::find_if(kOptions.begin(), kOptions.end(), [&](const Option& row) {
    return row.since <= dialect.release && dialect.release <= row.until && matches(row, argument);
  });
  return found != kOptions.end() ? found : nullptr;
}

bool takes_next(std::string_view argument, Dialect dialect) {
  const Option* const option = find_option(argument, dialect);
  return option != nullptr && option->form == kValue && option->name == argument;
}

Front front_of(const Arguments& arguments, Dialect dialect) {
  Front front;
  while (front.end < arguments.size() && arguments[front.end].starts_with('-')) {
    front.options.push_back(front.end);
    front.end += takes_next(arguments[front.end], dialect) ? 2U : 1U;
  }
  return front;
}

}  // namespace hotprims::launcher
