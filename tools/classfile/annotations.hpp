#pragma once

#include <array>
#include <vector>

#include "tools/classfile/decoder.hpp"

// The attributes that hold annotations (JVMS §4.7.16 to §4.7.22). The functions are for decode().
namespace hotprims::classfile {

inline constexpr int kDeepestAnnotation = 256;

// An element's value. An annotation is a value with the tag '@'.
struct ElementValue {
  char tag = 0;
  Index name = 0;    // of the element, if the value belongs to an annotation
  Index first = 0;   // the constant, or the descriptor of a class, enum or annotation
  Index second = 0;  // the name of an enum constant
  std::vector<ElementValue> parts;  // of an array or an annotation
};

using Annotations = std::vector<ElementValue>;

Annotations read_annotations(Decoder& in);
std::vector<Annotations> read_parameter_annotations(Decoder& in);
ElementValue read_annotation_default(Decoder& in);

struct TypeAnnotation {
  // A kind of place, and the numbers that say which such place it is.
  struct Target {
    struct Field {
      std::string_view name;
      int size = 0;
    };

    std::uint8_t type;
    std::string_view name;
    std::array<Field, 2> fields;
    bool has_ranges = false;
  };
  struct Range {
    std::uint16_t start, length, slot;
  };
  struct Step {
    std::uint8_t kind, argument;
  };

  const Target* target = nullptr;
  std::array<std::uint16_t, 2> numbers{};  // for the target's fields
  std::vector<Range> ranges;
  std::vector<Step> path;
  ElementValue annotation;
};

std::vector<TypeAnnotation> read_type_annotations(Decoder& in);

}  // namespace hotprims::classfile
