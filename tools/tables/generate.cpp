#include "tools/tables/generate.hpp"

#include <array>
#include <cctype>
#include <cstdio>
#include <map>
#include <set>

#include "hotprims/descriptor.hpp"

namespace hotprims::tables {
namespace {

constexpr std::string_view kStart =
    R"code(// The native methods of one Java class. Written by `hotprims tables --generate`, to be filled in.

#include <array>

#include <hotprims/register_natives.hpp>

namespace {

)code";

constexpr std::string_view kNotImplemented = R"code(
void throw_not_implemented(JNIEnv* env, const char* method) {
  jclass type = env->FindClass("java/lang/UnsupportedOperationException");
  if (type != nullptr) env->ThrowNew(type, method);
}
)code";

constexpr std::string_view kEnd = R"code(
}  // namespace

extern "C" JNIEXPORT jint JNI_OnLoad(JavaVM* vm, void* /*reserved*/) {
  void* env = nullptr;
  if (vm->GetEnv(&env, JNI_VERSION_1_8) != JNI_OK) return JNI_ERR;
  if (!hotprims::register_natives(static_cast<JNIEnv*>(env), kClass, kTable)) return JNI_ERR;
  return JNI_VERSION_1_8;
}
)code";

// JNI wants the class file's own bytes. An octal escape, unlike a hex one, ends after three digits.
std::string literal(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= ' ' && byte < 0x7F && c != '"' && c != '\\' && c != '?') {
      quoted += c;
      continue;
    }
    std::array<char, 8> digits{};
    std::snprintf(digits.data(), digits.size(), "\\%03o", byte);
    quoted += digits.data();
  }
  return quoted + "\"";
}

std::string jni_type(std::string_view type) {
  constexpr std::string_view kLetters = "ZBCSIJFD";
  constexpr std::array kPrimitives{"jboolean", "jbyte", "jchar",  "jshort",
                                   "jint",     "jlong", "jfloat", "jdouble"};
  if (type == "V") return "void";
  if (type.size() == 1) return kPrimitives[kLetters.find(type[0])];
  if (type.size() == 2) return concat(kPrimitives[kLetters.find(type[1])], "Array");
  if (type[0] == '[') return "jobjectArray";
  if (type == "Ljava/lang/String;") return "jstring";
  if (type == "Ljava/lang/Class;") return "jclass";
  return type == "Ljava/lang/Throwable;" ? "jthrowable" : "jobject";
}

// The prefix keeps a name clear of keywords and macros, and a number tells overloads apart.
class FunctionNames {
 public:
  std::string make(std::string_view method) {
    std::string stem = "native_";
    for (const char c : method) {
      if (std::isalnum(static_cast<unsigned char>(c)) != 0) {
        stem += c;
      } else if (stem.back() != '_') {
        stem += '_';
      }
    }
    std::string name = stem;
    while (!taken_.insert(name).second) {
      name = concat(stem, stem.back() == '_' ? "" : "_", ++repeats_[stem] + 1);
    }
    return name;
  }

 private:
  std::set<std::string> taken_;
  std::map<std::string, int> repeats_;
};

std::string define(const std::string& function, std::string_view method,
                   std::string_view descriptor, bool is_static) {
  std::string parameters = is_static ? "jclass /*type*/" : "jobject /*self*/";
  descriptor.remove_prefix(1);
  for (int number = 1; !descriptor.starts_with(')'); ++number) {
    parameters += concat(", ", jni_type(detail::take_type(descriptor)), " /*arg", number, "*/");
  }
  const std::string result = jni_type(descriptor.substr(1));
  return concat("\n", result, " ", function, "(JNIEnv* env, ", parameters, ") {\n",
                "  throw_not_implemented(env, ", literal(method), ");\n",
                result == "void" ? "" : "  return {};\n", "}\n");
}

}  // namespace

Result<std::string> generate_table(const classfile::ClassFile& file) {
  FunctionNames names;
  std::string functions;
  std::string rows;
  int count = 0;
  for (const classfile::Member& method : file.methods) {
    if ((method.access & classfile::kNative) == 0) continue;
    const std::string_view name = file.pool.text(method.name);
    const std::string_view descriptor = file.pool.text(method.descriptor);
    if (!is_method_descriptor(descriptor)) {
      return classfile::error_at(method.offset, "a descriptor is malformed");
    }
    const std::string function = names.make(name);
    functions += define(function, name, descriptor, (method.access & classfile::kStatic) != 0);
    rows += concat("    hotprims::native_method<&", function, ">(", literal(name), ", ",
                   literal(descriptor), "),\n");
    ++count;
  }
  // Without to_array, Clang deduces no std::array of over 256 elements.
  const std::string table =
      count == 0 ? "\n// The class has no native methods.\n"
                   "constexpr std::array<hotprims::NativeMethod, 0> kTable{};\n"
                 : concat("\nconstexpr auto kTable = std::to_array({\n", rows, "});\n");
  return concat(kStart, "constexpr const char* kClass = ", literal(file.name()), ";\n",
                count == 0 ? "" : kNotImplemented, functions, table, kEnd);
}

}  // namespace hotprims::tables
