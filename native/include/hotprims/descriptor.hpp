#pragma once

#include <jni.h>

#include <cstddef>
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
    last = text.find_first_of(";.[", name);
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

// Whether `text` is a method descriptor, such as "(J[B)V".
constexpr bool is_method_descriptor(std::string_view text) {
  if (!text.starts_with('(')) return false;
  text.remove_prefix(1);
  while (!text.starts_with(')')) {
    if (detail::take_type(text).empty()) return false;
  }
  text.remove_prefix(1);
  return text == "V" || (!detail::take_type(text).empty() && text.empty());
}

// Nothing here is constexpr. So a compiler that checks a row stops at the first call of one, and
// prints its name as the error. At run time they return false.
namespace the_descriptor_does_not_fit_the_function {

inline bool it_is_malformed() { return false; }
inline bool it_has_too_few_parameters() { return false; }
inline bool it_has_too_many_parameters() { return false; }
inline bool the_function_must_take_jobject_or_jclass_after_the_env() { return false; }

template <int Number, typename TypeInTheFunction>
bool it_has_another_type_for_parameter() {
  return false;
}

template <typename TypeInTheFunction>
bool it_has_another_return_type() {
  return false;
}

}  // namespace the_descriptor_does_not_fit_the_function

namespace detail {

// `rest` is what is left of a well-formed descriptor, from parameter `Number` on.
template <typename Return, int Number>
constexpr bool rest_fits(std::string_view rest) {
  namespace misfit = the_descriptor_does_not_fit_the_function;
  if (!rest.starts_with(')')) return misfit::it_has_too_many_parameters();
  rest.remove_prefix(1);
  const bool fits = std::is_void_v<Return> ? rest == "V" : stands_for<Return>(rest);
  return fits || misfit::it_has_another_return_type<Return>();
}

template <typename Return, int Number, typename Next, typename... Later>
constexpr bool rest_fits(std::string_view rest) {
  namespace misfit = the_descriptor_does_not_fit_the_function;
  if (rest.starts_with(')')) return misfit::it_has_too_few_parameters();
  if (!stands_for<Next>(take_type(rest))) {
    return misfit::it_has_another_type_for_parameter<Number, Next>();
  }
  return rest_fits<Return, Number + 1, Later...>(rest);
}

}  // namespace detail

// The function takes a JNIEnv*, then a jobject or a jclass, then the method's own parameters.
template <typename Return, typename Receiver, typename... Parameters>
constexpr bool descriptor_fits(std::string_view descriptor,
                               Return (* /*function*/)(JNIEnv*, Receiver, Parameters...)) {
  namespace misfit = the_descriptor_does_not_fit_the_function;
  if (!std::is_same_v<Receiver, jobject> && !std::is_same_v<Receiver, jclass>) {
    return misfit::the_function_must_take_jobject_or_jclass_after_the_env();
  }
  if (!is_method_descriptor(descriptor)) return misfit::it_is_malformed();
  return detail::rest_fits<Return, 1, Parameters...>(descriptor.substr(1));
}

}  // namespace hotprims
