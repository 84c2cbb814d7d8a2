// The `hotprims` command. This file only turns arguments into a subcommand's request.

#include <CLI/CLI.hpp>

#include "launcher/tables/tables.hpp"
#include "launcher/tool/support/output.hpp"

namespace hotprims {
namespace {

CLI::App* add_tables(CLI::App& app, tables::Request& /*request*/) {
  CLI::App* const command = app.add_subcommand(
      "tables",
      "Show what the natives of Thread, Object and Unsafe are bound to, or write a table");
  command->footer("The JDK is that of JAVA_HOME, or else of the java on PATH.");
  return command;
}

int run(int argc, char** argv) {
  CLI::App app("Tools for precise waits, class files and JNI libraries.", "hotprims");
  app.set_version_flag("--version", "hotprims " HOTPRIMS_VERSION);
  app.require_subcommand(0, 1);

  tables::Request tables_request;
  const CLI::App* const tables_command = add_tables(app, tables_request);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {  // --help or --version
    return app.exit(request);
  } catch (const CLI::ParseError& failure) {
    return launcher::fail(error(failure.what(), ". See --help."));
  }
  if (tables_command->parsed()) return tables::run(tables_request);
  std::fputs(app.help().c_str(), stderr);
  return launcher::kTrouble;
}

}  // namespace
}  // namespace hotprims

// NOLINTNEXTLINE(bugprone-exception-escape): CLI11 throws otherwise only if it is set up wrongly
int main(int argc, char** argv) { return hotprims::run(argc, argv); }
