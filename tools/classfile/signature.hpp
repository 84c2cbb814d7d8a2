#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "prims/base/result.hpp"

// Descriptors (JVMS §4.3) and generic signatures (§4.7.9.1). Types come out as Java source has
// them: "java.util.List<? extends T>[]". The VM does not check signatures, so classes in use have
// bad ones. The errors have the words of java.lang.classfile, which javap prints for those.
namespace hotprims::classfile {

inline constexpr int kDeepestTypeArgument = 256;

struct TypeParameter {
  std::string name;
  std::string class_bound;  // It may be empty.
  std::vector<std::string> interface_bounds;
};

struct ClassSignature {
  std::vector<TypeParameter> type_parameters;
  std::string superclass;
  std::vector<std::string> interfaces;
};

struct MethodSignature {
  std::vector<TypeParameter> type_parameters;
  std::vector<std::string> parameters;
  std::string result;
  std::vector<std::string> thrown;
};

Result<ClassSignature> parse_class_signature(std::string_view text);
Result<MethodSignature> parse_method_signature(std::string_view text);
Result<std::string> parse_type_signature(std::string_view text);

// In a descriptor, unlike a signature, a class's name may hold '<', '>' and ':'.
Result<std::string> parse_field_descriptor(std::string_view text);
Result<MethodSignature> parse_method_descriptor(std::string_view text);

// "java/lang/Object" becomes "java.lang.Object", and back.
std::string dotted(std::string_view name);
std::string slashed(std::string_view name);

}  // namespace hotprims::classfile
