// The `hotprims` command. This file only turns arguments into a subcommand's request.

#include <CLI/CLI.hpp>

#include "tools/audit/audit.hpp"
#include "tools/doctor/doctor.hpp"
#include "tools/javap/javap.hpp"
#include "tools/live/commands.hpp"
#include "tools/support/output.hpp"
#include "tools/tables/tables.hpp"

namespace hotprims {
namespace {

CLI::Option* add_pid(CLI::App* command, live::Request& request) {
  constexpr int kLargestPid = 1 << 22;
  return command->add_option("PID", request.pid, "The JVM's process id")
      ->type_name("")
      ->check(CLI::Range(1, kLargestPid).description(""));
}

CLI::Option* add_options(CLI::App* command, live::Request& request) {
  add_pid(command, request)->required();
  command->footer(
      "Run it as the JVM's user, or as root. hotprims-options(7) lists the options.\n"
      "Exit status: 0 done, 1 if hotprims cannot serve that JVM, 2 for any other failure.");
  return command->add_option("OPTIONS", request.options, "Such as threads=pacer-*,budget=50%")
      ->type_name("");
}

CLI::App* add_attach(CLI::App& app, live::Request& request) {
  CLI::App* const command = app.add_subcommand("attach", "Bind hotprims into a running JVM");
  add_options(command, request);
  return command;
}

CLI::App* add_set(CLI::App& app, live::Request& request) {
  CLI::App* const command =
      app.add_subcommand("set", "Change the options of a running JVM, such as off and on");
  add_options(command, request)->required();
  return command;
}

CLI::App* add_status(CLI::App& app, live::Request& request) {
  CLI::App* const command =
      app.add_subcommand("status", "Show what hotprims does for a running JVM, or list the JVMs");
  CLI::Option* const pid = add_pid(command, request);
  command->add_flag("--json", request.json, "Write it as one line of JSON");
  command->add_flag("--watch", request.watch, "Show each second's figures, until the JVM ends")
      ->needs(pid);
  command->footer(
      "Exit status: 0 if hotprims is on, 1 if it is off or not bound, 2 for a failure.");
  return command;
}

CLI::App* add_audit(CLI::App& app, audit::Request& request) {
  CLI::App* const command = app.add_subcommand(
      "audit", "Check that JNI libraries will load, and their native methods link");
  command->add_option("JAR_OR_FOLDER", request.inputs, "Classes, and the libraries among them")
      ->type_name("")
      ->required();
  command->add_option("--lib", request.libraries, "A library that is not bundled. May be repeated")
      ->type_name("LIBRARY.so")
      ->allow_extra_args(false);
  CLI::Option* const load = command->add_flag(
      "--load", request.load, "Load each library in a child JVM, and record what it registers");
  command
      ->add_option("--target", request.target,
                   "Where it is to load, if not here: glibc-2.17, musl, or a root folder")
      ->type_name("SYSTEM")
      ->excludes(load);
  command->add_option("--load-timeout", request.load_timeout_seconds, "The time for each (30)")
      ->type_name("SECONDS")
      ->check(CLI::Range(1, 86'400).description(""))
      ->needs(load);
  command->add_flag("--json", request.json, "Write the whole report as JSON");
  command->add_flag("-v,--verbose", request.verbose, "List the methods that link too");
  command->footer(
      "Nothing is run without --load.\n"
      "Exit status: 0 clean, 1 findings, 2 bad input, 3 only unknowns remain.");
  return command;
}

CLI::App* add_doctor(CLI::App& app, doctor::Request& request) {
  CLI::App* const command =
      app.add_subcommand("doctor", "Measure how precise waits are here, and say what limits them");
  command->add_flag("--json", request.json, "Write the findings as JSON");
  command->footer(
      "It takes about seven seconds. The JDK is that of JAVA_HOME, or else of the java on PATH.\n"
      "Exit status: 0 if the tables bind, 1 if they do not, 2 if it could not measure.");
  return command;
}

CLI::App* add_tables(CLI::App& app, tables::Request& request) {
  CLI::App* const command = app.add_subcommand(
      "tables", "Show whose the natives of Thread, Object and Unsafe are, or write a native table");
  CLI::Option* const generate =
      command->add_option("--generate", request.generate, "Write a table for this class, in C++")
          ->type_name("CLASS");
  command->add_option("--class-path", request.class_path, "Where to look for it. Also -cp")
      ->type_name("PATH")
      ->needs(generate);
  command->footer(
      "CLASS is a name, such as java.lang.Thread, or a class file.\n"
      "The JDK is that of JAVA_HOME, or else of the java on PATH.");
  return command;
}

int run(int argc, char** argv) {
  CLI::App app("Tools for precise waits, class files and JNI libraries.", "hotprims");
  app.set_version_flag("--version", "hotprims " HOTPRIMS_VERSION);
  app.require_subcommand(0, 1);

  live::Request live_request;
  const CLI::App* const attach_command = add_attach(app, live_request);
  const CLI::App* const set_command = add_set(app, live_request);
  const CLI::App* const status_command = add_status(app, live_request);
  doctor::Request doctor_request;
  const CLI::App* const doctor_command = add_doctor(app, doctor_request);
  app.add_subcommand("javap", "Disassemble class files as the JDK's javap does, with no JVM");
  audit::Request audit_request;
  const CLI::App* const audit_command = add_audit(app, audit_request);
  tables::Request tables_request;
  const CLI::App* const tables_command = add_tables(app, tables_request);

  // CLI11 takes arguments last first, and would read Java's "-cp" as "-c -p".
  std::vector<std::string> arguments(std::reverse_iterator(argv + argc),
                                     std::reverse_iterator(argv + std::min(argc, 1)));
  std::ranges::replace(arguments, std::string("-cp"), std::string("--class-path"));
  try {
    app.parse(arguments);
  } catch (const CLI::Success& request) {  // --help or --version
    return app.exit(request);
  } catch (const CLI::ParseError& failure) {
    return tools::fail(error(failure.what(), ". See --help."));
  }
  if (attach_command->parsed()) return live::attach(live_request);
  if (set_command->parsed()) return live::set(live_request);
  if (status_command->parsed()) return live::status(live_request);
  if (doctor_command->parsed()) return doctor::run(doctor_request);
  if (audit_command->parsed()) return audit::run(audit_request);
  if (tables_command->parsed()) return tables::run(tables_request);
  std::fputs(app.help().c_str(), stderr);
  return tools::kTrouble;
}

}  // namespace
}  // namespace hotprims

// NOLINTNEXTLINE(bugprone-exception-escape): CLI11 throws otherwise only if it is set up wrongly
int main(int argc, char** argv) {
  // javap has the JDK's command line, and no time to spare for setting up ours.
  if (argc > 1 && argv[1] == std::string_view("javap")) {
    return hotprims::javap::run(std::vector<std::string_view>(argv + 2, argv + argc));
  }
  return hotprims::run(argc, argv);
}
