#pragma once

#include <string>
#include <string_view>

// The text of class files (JVMS §4.4.7): each UTF-16 unit is encoded on its own as in UTF-8, and
// zero takes two bytes.
namespace hotprims::classfile {

// The length of the longest start of `text` that is well formed. Forms longer than they need be
// pass, as they do in the VM for old classes.
std::size_t well_formed_length(std::string_view text);

// Removes the first unit from `text`, which must not be empty. A stray byte gives U+FFFD.
char16_t take_unit(std::string_view& text);

// As take_unit, but joins a pair of surrogates.
char32_t take_code_point(std::string_view& text);

void append_unit(std::string& text, char16_t unit);

std::u16string to_utf16(std::string_view text);

// Standard UTF-8. A surrogate without its partner becomes '?', as it does in Java.
std::string to_utf8(std::string_view text);

// From standard UTF-8. What is malformed becomes U+FFFD, as it does in Java.
std::string from_utf8(std::string_view text);

}  // namespace hotprims::classfile
