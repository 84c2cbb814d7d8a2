#pragma once

#include <jni.h>

#include <cstdint>
#include <span>

#include "prims/base/result.hpp"
#include "prims/vm/host.hpp"

// A method's bytecodes, where the VM keeps them. They are as the class file has them, after any
// agent's changes, but for operands that linking has turned into places in the VM's own tables.
namespace hotprims::vm {

using Bytecodes = std::span<const std::uint8_t>;

Result<Bytecodes> bytecodes_of(const Host& host, jmethodID method);

// Overwrites `part` of a method with as many other bytes. To the VM the class is as it ever was, so
// it pays none of the prices of a redefinition. The method's stack map and line numbers must fit
// the new code too. A process can have one such change.
//
// It fails if the method may have run, since its profile and compiled code follow the old bytes.
Result<void> overwrite(const Host& host, Moment moment, jmethodID method, Bytecodes part,
                       Bytecodes replacement);

}  // namespace hotprims::vm
