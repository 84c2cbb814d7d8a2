#include "tools/audit/kotlin_names.hpp"

namespace hotprims::audit {
namespace {

constexpr std::string_view kCompanion = "$Companion";
constexpr std::string_view kFile = "Kt";

}  // namespace

std::vector<KotlinName> kotlin_names_of(const NativeClass& type, const Method& method) {
  std::vector<KotlinName> names{{type.name, method.name, "", ""}};
  const auto without = [&type](std::string_view ending) {
    return type.name.substr(0, type.name.size() - ending.size());
  };
  if (type.name.ends_with(kCompanion)) {
    names.push_back({without(kCompanion), method.name,
                     "without @JvmStatic, Kotlin puts it in the companion's own class",
                     "Mark it @JvmStatic"});
  } else if (method.is_static) {
    // The second is the first with its '$' not escaped.
    for (const std::string_view companion : {kCompanion, std::string_view("/Companion")}) {
      names.push_back({concat(type.name, companion), method.name,
                       "with @JvmStatic, Kotlin puts it in the outer class", ""});
    }
  }
  if (type.name.ends_with(kFile) && method.is_static) {
    names.push_back({without(kFile), method.name,
                     "Kotlin puts a top-level function in a class with Kt after its file's name",
                     "Name that class with @file:JvmName"});
  }

  const std::size_t mark = method.name.find_first_of("-$");
  for (std::size_t i = 0, count = names.size(); i < count && mark != std::string::npos; ++i) {
    names.push_back({names[i].class_name, method.name.substr(0, mark),
                     method.name[mark] == '-'
                         ? "Kotlin adds a hash to the name of a function that uses a value class"
                         : "Kotlin adds the module's name to that of an internal function",
                     "Name it with @JvmName"});
  }
  names.erase(names.begin());
  return names;
}

}  // namespace hotprims::audit
