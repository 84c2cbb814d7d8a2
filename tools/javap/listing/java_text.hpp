#pragma once

#include <string>
#include <string_view>

// Values as Java spells them. All text is modified UTF-8.
namespace hotprims::javap {

// As Float.toString and Double.toString do from JDK 19 on.
std::string java_number(float value);
std::string java_number(double value);

// With escapes for quotes, backslashes and control characters.
std::string escaped(std::string_view text);

// A literal in ASCII alone, between two of `quote`.
std::string literal(std::u16string_view units, char quote);

// Whether `name` is made of Java identifiers, with slashes between them.
bool is_plain_name(std::string_view name);

// In double quotes, as javap gives a name that is not plain.
std::string quoted_name(std::string_view name);

}  // namespace hotprims::javap
