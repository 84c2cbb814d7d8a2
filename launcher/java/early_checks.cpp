#include "launcher/java/early_checks.hpp"

#include "launcher/jdk/manifest.hpp"

namespace hotprims::launcher {

// The JDK's launcher opens the jar for this attribute alone. We show no splash screen.
Result<void> check_jar(const Jdk& jdk, const std::string& path) {
  BOOST_OUTCOME_TRYV(manifest_attribute(jdk, path, "SplashScreen-Image"));
  return success();
}

Result<void> look_ahead(const Jdk& jdk, Dialect dialect, const Arguments& arguments,
                        Warnings& warnings) {
  const Front front = front_of(arguments, dialect);
  bool has_jar = false;
  bool wants_32_bits = false;
  for (const std::size_t place : front.options) {
    const std::string& option = arguments[place];
    has_jar = has_jar || option == "-jar";
    if (!dialect.has_modules()) {
      if (option == "-d32" || option == "-d64") wants_32_bits = option == "-d32";
    } else if (option.starts_with("-version:")) {
      warnings.emplace_back(
          "Error: Specifying an alternate JDK/JRE version is no longer supported.\n"
          "  The use of the flag '-version:' is no longer valid.\n"
          "  Please download and execute the appropriate version.");
    } else if (option == "-jre-restrict-search" || option == "-jre-no-restrict-search") {
      warnings.emplace_back(
          "Error: Specifying an alternate JDK/JRE is no longer supported.\n  The related flags "
          "-jre-restrict-search | -jre-no-restrict-search are also no longer valid.");
    }
  }
  if (has_jar && front.end < arguments.size()) {
    BOOST_OUTCOME_TRYV(check_jar(jdk, arguments[front.end]));
  }
  if (wants_32_bits) {
    return error(
        "Error: This Java instance does not support a 32-bit JVM.\n"
        "Please install the desired version.");
  }
  return success();
}

}  // namespace hotprims::launcher
