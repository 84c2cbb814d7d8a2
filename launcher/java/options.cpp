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
    {"-m", kValue, kModule, kAModule, since(9)},
    {"--module", kValue, kModule, kAModule, since(9)},
    {"--source", kValue, kSource, "source version", since(11)},
    {"--dry-run", kWord, kDryRun, "", since(9)},

    // Where to find it.
    {"-cp", kValue, kClassPath, kAPath},
    {"-classpath", kValue, kClassPath, kAPath},
    {"--class-path", kValue, kClassPath, kAPath, since(9)},
    {"-p", kValue, kModuleOption, kAModulePath, since(9)},
    {"--module-path", kValue, kModuleOption, kAModulePath, since(9)},
    {"--upgrade-module-path", kValue, kModuleOption, kAModulePath, since(9)},
    {"--add-modules", kValue, kModuleOption, kModules, since(9)},
    {"--limit-modules", kValue, kModuleOption, kModules, since(9)},
    {"--add-exports", kValue, kModuleOption, kModules, since(9)},
    {"--add-opens", kValue, kModuleOption, kModules, since(9)},
    {"--add-reads", kValue, kModuleOption, kModules, since(9)},
    {"--patch-module", kValue, kModuleOption, kModules, since(9)},
    {"--enable-native-access", kValue, kModuleOption, kModules, since(17)},
    {"--enable-final-field-mutation", kValue, kModuleOption, kModules, since(28)},

    // Earlier releases leave these to the VM, which takes them only as one word.
    {"--finalization", kValue, kSetting, "", since(28)},
    {"--illegal-final-field-mutation", kValue, kSetting, "", since(28)},
    {"--illegal-native-access", kValue, kSetting, "", since(28)},
    {"--sun-misc-unsafe-memory-access", kValue, kSetting, "", since(28)},

    // What to report.
    {"-version", kWord, kVersion},
    {"--version", kWord, kVersion, "", since(9)},
    {"--hotprims-version", kWord, kOwnVersion},
    {"-showversion", kWord, kShowVersion},
    {"--show-version", kWord, kShowVersion, "", since(9)},
    {"-fullversion", kWord, kFullVersion},
    {"--full-version", kWord, kFullVersion, "", since(9)},
    {"-help", kWord, kHelp},
    {"-h", kWord, kHelp},
    {"-?", kWord, kHelp},
    {"--help", kWord, kHelp, "", since(9)},
    {"-X", kWord, kExtraHelp},
    {"--help-extra", kWord, kExtraHelp, "", since(9)},
    {"-XshowSettings", kWord, kShowSettings},
    {"-XshowSettings:", kPrefix, kShowSettings},
    {"--list-modules", kWord, kListModules, "", since(9)},
    {"-d", kValue, kDescribeModule, kAModule, since(9)},
    {"--describe-module", kValue, kDescribeModule, kAModule, since(9)},
    {"--validate-modules", kWord, kValidateModules, "-Djdk.module.validation=true", since(9)},
    {"--show-resolved-modules", kWord, kShowResolvedModules, "", since(9)},
    {"--show-module-resolution", kWord, kRename, "-Djdk.module.showModuleResolution=true",
     since(9)},
    {"-Xdiag", kWord, kRename, "-Dsun.java.launcher.diag=true"},

    {"-splash:", kPrefix, kSplash},
    {"--disable-@files", kWord, kIgnore, "", since(20)},  // Before, the VM refused it.

    // Spellings from long ago.
    {"-noverify", kWord, kRename, "-Xverify:none", until(26)},
    {"-verify", kWord, kRename, "-Xverify:all", until(23)},
    {"-verify", kWord, kRenameOld, "-Xverify:all", since(24)},
    {"-verifyremote", kWord, kRename, "-Xverify:remote", until(23)},
    {"-verifyremote", kWord, kRenameOld, "-Xverify:remote", {24, 26}},
    {"-verbosegc", kWord, kRename, "-verbose:gc", until(23)},
    {"-verbosegc", kWord, kRenameOld, "-verbose:gc", since(24)},
    {"-noclassgc", kWord, kRename, "-Xnoclassgc", until(23)},
    {"-noclassgc", kWord, kRenameOld, "-Xnoclassgc", {24, 26}},
    {"-debug", kWord, kRename, "-Xdebug", until(21)},
    {"-debug", kWord, kRenameOld, "", since(22)},
    {"-Xfuture", kWord, kRename, "-Xverify:all", until(12)},
    {"-Xfuture", kWord, kRenameOld, "-Xverify:all", {13, 23}},
    {"-t", kWord, kRename, "-Xt", until(23)},
    {"-tm", kWord, kRename, "-Xtm", until(23)},
    {"-ss", kPrefix, kAddX, "", until(23)},
    {"-ss", kPrefix, kAddXOld, "", since(24)},
    {"-ms", kPrefix, kAddX, "", until(23)},
    {"-ms", kPrefix, kAddXOld, "", since(24)},
    {"-mx", kPrefix, kAddX, "", until(23)},
    {"-mx", kPrefix, kAddXOld, "", since(24)},
    {"-oss", kPrefix, kAddX, "", until(23)},
    {"-checksource", kWord, kWithdrawn, "", until(23)},
    {"-cs", kWord, kWithdrawn, "", until(23)},
    {"-noasyncgc", kWord, kWithdrawn, "", until(23)},
    {"-prof", kPrefix, kProfile, "-Xrunhprof:cpu=old,file=", until(8)},
    {"-d64", kWord, kIgnore, "", until(8)},
    {"-d32", kWord, kIgnore, "", until(8)},
    {"-version:", kPrefix, kIgnore, "", until(8)},
    {"-jre-restrict-search", kWord, kIgnore, "", until(8)},
    {"-no-jre-restrict-search", kWord, kIgnore, "", until(8)},
});

bool matches(const Option& option, std::string_view argument) {
  if (!argument.starts_with(option.name)) return false;
  const std::string_view rest = argument.substr(option.name.size());
  return rest.empty() || option.form == kPrefix ||
         (option.form == kValue && option.name.starts_with("--") && rest.starts_with('='));
}

}  // namespace

const Option* find_option(std::string_view argument, Dialect dialect) {
  const auto* const found = std::ranges::find_if(kOptions, [&](const Option& row) {
    return row.releases.include(dialect.release) && matches(row, argument);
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
