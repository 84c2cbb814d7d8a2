#pragma once

#include <jni.h>

#include <string_view>
#include <type_traits>

// Checks a JVM method descriptor against a C++ function's type, at compile time.
namespace hotprims {
namespace detail {

// Takes one field descriptor, such as "I" or "[Ljava/lang/String;", off the front of `text`.
// Returns nothing if there is none.
constexpr std::string_view take_type(std::string_view& text) {
  constexpr auto kNone = std::string_view::npos;
  std::size_t last = text.find_first_not_of('[');
  if (last == kNone) return {};
  if (text[last] == 'L') {
    const std::size_t name = last + 1;
    last = text.find_first_of(";.[()", name);
    if (last == kNone || last == name || text[last] != ';') return {};
  } else if (std::string_view("ZBCSIJFD").find(text[last]) == kNone) {
    return {};
  }
  const std::string_view type = text.substr(0, last + 1);
  text.remove_prefix(type.size());
  return type;
}

// Whether the JNI type T can stand for the Java type `type`.
template <typename T>
constexpr bool stands_for(std::string_view type) {
  const auto is = [type]<typename U>(std::type_identity<U>, std::string_view wanted) {
    return std::is_same_v<T, U> && type.starts_with(wanted);
  };
  using std::type_identity;
  return is(type_identity<jboolean>{}, "Z") || is(type_identity<jbooleanArray>{}, "[Z") ||
         is(type_identity<jbyte>{}, "B") || is(type_identity<jbyteArray>{}, "[B") ||
         is(type_identity<jchar>{}, "C") || is(type_identity<jcharArray>{}, "[C") ||
         is(type_identity<jshort>{}, "S") || is(type_identity<jshortArray>{}, "[S") ||
         is(type_identity<jint>{}, "I") || is(type_identity<jintArray>{}, "[I") ||
         is(type_identity<jlong>{}, "J") || is(type_identity<jlongArray>{}, "[J") ||
         is(type_identity<jfloat>{}, "F") || is(type_identity<jfloatArray>{}, "[F") ||
         is(type_identity<jdouble>{}, "D") || is(type_identity<jdoubleArray>{}, "[D") ||
         is(type_identity<jobject>{}, "L") || is(type_identity<jobject>{}, "[") ||
         is(type_identity<jobjectArray>{}, "[L") || is(type_identity<jobjectArray>{}, "[[") ||
         is(type_identity<jarray>{}, "[") || is(type_identity<jthrowable>{}, "L") ||
         is(type_identity<jstring>{}, "Ljava/lang/String;") ||
         is(type_identity<jclass>{}, "Ljava/lang/Class;");
}

}  // namespace detail

// The function takes a JNIEnv*, then a jobject or a jclass, then the method's own parameters.
template <typename Return, typename Receiver, typename... Parameters>
constexpr bool descriptor_fits(std::string_view descriptor,
                               Return (* /*function*/)(JNIEnv*, Receiver, Parameters...)) {
  const auto take = [&descriptor](char wanted) {
    const bool found = descriptor.starts_with(wanted);
    if (found) descriptor.remove_prefix(1);
    return found;
  };
  constexpr bool kHasReceiver =
      std::is_same_v<Receiver, jobject> || std::is_same_v<Receiver, jclass>;
  return kHasReceiver && take('(') &&
         (detail::stands_for<Parameters>(detail::take_type(descriptor)) && ...) && take(')') &&
         (std::is_void_v<Return> ? take('V')
                                 : detail::stands_for<Return>(detail::take_type(descriptor))) &&
         descriptor.empty();
}

}  // namespace hotprims
