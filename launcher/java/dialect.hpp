#pragma once

namespace hotprims::launcher {

// What differs between the releases of the JDK's own launcher, beyond the rows of options.cpp.
struct Dialect {
  int release;

  // With modules came long options, @argfiles, JDK_JAVA_OPTIONS and output to a chosen stream.
  [[nodiscard]] constexpr bool has_modules() const { return release >= 9; }

  // In expanding arguments, --module=NAME counts as the main class, as -m NAME always has.
  [[nodiscard]] constexpr bool sees_joined_module() const { return release >= 14; }

  // In an argument file, `a#b` is the word `a` and a comment.
  [[nodiscard]] constexpr bool comment_ends_word() const { return release >= 26; }

  [[nodiscard]] constexpr bool runs_source_files() const { return release >= 11; }

  [[nodiscard]] constexpr const char* source_launcher() const {
    return release >= 22 ? "jdk.compiler/com.sun.tools.javac.launcher.SourceLauncher"
                         : "jdk.compiler/com.sun.tools.javac.launcher.Main";
  }

  [[nodiscard]] constexpr bool announces_source_mode() const { return release >= 25; }

  // A main method may be an instance method, and may take no arguments.
  [[nodiscard]] constexpr bool has_instance_mains() const { return release >= 21; }

  // The launcher looks through the options, and into the jar, before it reads the options proper.
  [[nodiscard]] constexpr bool looks_ahead() const { return release < 24; }

  // In `-jar -cp lib X`, X is a class.
  [[nodiscard]] constexpr bool class_path_cancels_jar() const { return release < 24; }

  // The VM starts native memory tracking before it has read its options, from the environment.
  [[nodiscard]] constexpr bool tracks_memory_early() const { return release < 18; }

  // -Xshare:dump comes back from creating the VM. Before, the VM exited by itself.
  [[nodiscard]] constexpr bool returns_from_dump() const { return release >= 24; }

  [[nodiscard]] constexpr bool passes_its_pid() const { return release < 13; }

  [[nodiscard]] constexpr bool has_concise_usage() const { return release >= 24; }

  // -showversion leaves a blank line after the version.
  [[nodiscard]] constexpr bool spaces_out_version() const { return release < 21; }

  [[nodiscard]] constexpr const char* unreadable_file_message() const {
    return release >= 21 ? "Error: Failed to read " : "Error: loading: ";
  }

  [[nodiscard]] constexpr const char* missing_vm_advice() const {
    return release >= 24
               ? "Please install a JDK that contains these missing components."
               : "Please install or use the JRE or JDK that contains these missing components.";
  }
};

}  // namespace hotprims::launcher
