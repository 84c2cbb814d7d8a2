#pragma once

#include <optional>
#include <string>
#include <string_view>

// The names under which a library exports native methods. All Java names here are as a class file
// has them: in modified UTF-8, with slashes.
namespace hotprims::audit {

// Nothing if a part of the name starts with a digit from 0 to 3. That would read as an escape, so
// the VM does not look for it.
std::optional<std::string> short_name(std::string_view class_name, std::string_view method);
std::optional<std::string> long_name(std::string_view class_name, std::string_view method,
                                     std::string_view descriptor);

struct ExportName {
  std::string class_name;
  std::string method;
  std::optional<std::string> parameters;  // of a long name, such as "I[B"
};

// The method that the VM would link to `symbol`, if there could be one.
std::optional<ExportName> parse_export(std::string_view symbol);

bool is_jdk_class(std::string_view class_name);

// "com/example/" of "com/example/Codec".
std::string_view package_of(std::string_view class_name);

// "Codec$Stream" of "com/example/Codec$Stream".
std::string_view simple_name(std::string_view class_name);

}  // namespace hotprims::audit
