#pragma once

#include <cstdint>

#include "native/classfile/class_file.hpp"

namespace hotprims::classfile {

// Code to run at the start of a method. It may return, or go on to the method's own code by
// branching to its own end, with an empty stack and the locals as they came.
struct Prologue {
  Bytes instructions;
  std::uint16_t max_stack = 0;
  std::uint16_t line = 0;  // for stack traces, if the method has line numbers
};

// The source line of the method's instruction at `offset`, or zero if it has none.
std::uint16_t line_at(const ClassFile& file, const Code& code, std::size_t offset);

// Puts the prologue in front of the code, and moves all that refers to an offset along with it.
Result<void> prepend(ClassFile& file, Code& code, const Prologue& prologue);

}  // namespace hotprims::classfile
