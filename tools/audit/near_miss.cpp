#include "tools/audit/near_miss.hpp"

#include <algorithm>
#include <cctype>
#include <ranges>

#include "tools/audit/kotlin_names.hpp"

namespace hotprims::audit {
namespace {

constexpr auto kNone = std::string_view::npos;

bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

// What a name keeps however wrongly it is escaped.
std::string letters_of(std::string_view text) {
  std::string letters;
  std::ranges::copy_if(text, std::back_inserter(letters),
                       [](char c) { return is_ascii(c) && std::isalnum(c) != 0; });
  return letters;
}

std::string_view parameters_of(const Method& method) {
  return std::string_view(method.descriptor).substr(1, method.descriptor.find(')') - 1);
}

bool fits_parameters(const ExportName& name, const Method& method) {
  return !name.parameters || *name.parameters == parameters_of(method);
}

std::string escaping_rules(std::string_view name) {
  std::string rules;
  if (name.find('_') != kNone) rules += ", '_' as _1";
  if (name.find('$') != kNone) rules += ", '$' (as in a nested class) as _00024";
  if (!std::ranges::all_of(name, is_ascii)) {
    rules += ", a character that is not ASCII as _0 and four lower-case hex digits";
  }
  return concat("JNI writes '/' as '_'", rules);
}

std::string mangling_cause(const std::string& symbol, const Method& method) {
  const bool takes_class = symbol.find("JNIEnv_P7_jclass") != kNone;
  const bool takes_object = symbol.find("JNIEnv_P8_jobject") != kNone;
  if (method.is_static ? !takes_object : !takes_class) return "";
  return method.is_static ? "it takes a jobject, and the method is static"
                          : "it takes a jclass, and the method is not static";
}

}  // namespace

std::optional<std::string> name_to_export(const NativeClass& type, const Method& method) {
  return type.natives_named(method.name).size() > 1
             ? long_name(type.name, method.name, method.descriptor)
             : short_name(type.name, method.name);
}

NearMisses::NearMisses(const LibraryFile& file, const Ties& ties, const Names& wanted)
    : file_(file), ties_(ties) {
  for (const std::string& symbol : file.library.exports) {
    const auto name = parse_export(symbol);
    if (wanted.contains(symbol) && (!name || ties.has_class_for(file, name->class_name))) continue;
    // An unescaped "_1" or "__" reads as something else, so both readings are kept.
    by_letters_.emplace(letters_of(std::string_view(symbol).substr(5)), symbol);
    if (!name) continue;
    by_letters_.emplace(
        letters_of(concat(name->class_name, name->method, name->parameters.value_or(""))), symbol);
    by_method_.emplace(name->method, Unused{symbol, *name});
  }
}

std::optional<Verdict> NearMisses::unexported(const NativeClass& type, const Method& method) const {
  const Library& library = file_.library;
  if (library.hidden.empty() && library.mangled.empty()) return std::nullopt;
  for (const auto& name :
       {short_name(type.name, method.name), long_name(type.name, method.name, method.descriptor)}) {
    if (!name) continue;
    if (library.hidden.contains(*name)) {
      return finding("hidden", *name, concat(*name, " is in the library, but is not exported"),
                     "Declare it JNIEXPORT and not static. If the library is linked with a version "
                     "script or --exclude-libs, let Java_* through.");
    }
    const auto mangled = library.mangled.find(*name);
    if (mangled == library.mangled.end()) continue;
    const std::string cause = concat("the function has a C++ name, ", mangled->second, ": ");
    const std::string mismatch = mangling_cause(mangled->second, method);
    if (!mismatch.empty()) {
      return finding(
          "receiver-mismatch", mangled->second,
          concat(cause, mismatch, ", so it is not what the extern \"C\" header declares"),
          concat("Make its second parameter a ", method.is_static ? "jclass" : "jobject",
                 ", and declare it extern \"C\"."));
    }
    return finding("cxx-linkage", mangled->second, concat(cause, "extern \"C\" is missing"),
                   "Declare it extern \"C\", or include the header from `javac -h` and match its "
                   "parameter types exactly.");
  }
  return std::nullopt;
}

std::optional<Verdict> NearMisses::misnamed(const NativeClass& type, const Method& method) const {
  if (by_letters_.empty() || !name_to_export(type, method)) return std::nullopt;
  if (auto verdict = as_in_kotlin_source(type, method)) return verdict;
  if (auto verdict = misescaped(type, method)) return verdict;
  if (auto verdict = other_parameters(type, method)) return verdict;
  return renamed(type, method);
}

std::optional<Verdict> NearMisses::as_in_kotlin_source(const NativeClass& type,
                                                       const Method& method) const {
  for (const KotlinName& expected : kotlin_names_of(type, method)) {
    for (auto [entry, end] = by_method_.equal_range(expected.method); entry != end; ++entry) {
      const auto& [symbol, name] = entry->second;
      if (name.class_name != expected.class_name || !fits_parameters(name, method)) continue;
      return finding("kotlin-name", symbol,
                     concat("the library exports ", symbol, ", but ", expected.why),
                     concat(expected.advice, expected.advice.empty() ? "Rename" : ", or rename",
                            " the export to ", *name_to_export(type, method), "."));
    }
  }
  return std::nullopt;
}

std::optional<Verdict> NearMisses::misescaped(const NativeClass& type, const Method& method) const {
  const std::string plain = concat(type.name, "/", method.name);
  const auto verdict = [&](const std::string& symbol, std::string_view name) {
    return finding("wrong-escape", symbol,
                   concat("the library exports ", symbol, ", but ", escaping_rules(name)),
                   concat("Rename it to ", *name_to_export(type, method), "."));
  };
  for (const std::string& name : {concat(plain, parameters_of(method)), plain}) {
    const auto [first, last] = by_letters_.equal_range(letters_of(name));
    for (auto entry = first; entry != last; ++entry) {
      const auto parsed = parse_export(entry->second);
      const bool is_well_escaped =
          parsed && parsed->class_name == type.name && parsed->method == method.name &&
          parsed->parameters &&
          letters_of(*parsed->parameters) != letters_of(parameters_of(method));
      if (!is_well_escaped) return verdict(entry->second, name);
    }
  }

  // A character that is not ASCII may have been spelt in any way: "ue" for u with an umlaut.
  const auto foreign = std::ranges::find_if_not(plain, is_ascii);
  if (foreign == plain.end()) return std::nullopt;
  const std::string before = letters_of({plain.begin(), foreign});
  const std::string after = letters_of(
      {std::ranges::find_if_not(std::views::reverse(plain), is_ascii).base(), plain.end()});
  for (auto entry = by_letters_.lower_bound(before);
       entry != by_letters_.end() && entry->first.starts_with(before); ++entry) {
    const std::string_view rest = std::string_view(entry->first).substr(before.size());
    // With no ASCII letter of its own, the method would fit every export of its class.
    const bool is_told_apart = !letters_of(method.name).empty() || rest.empty();
    if (is_told_apart && rest.ends_with(after)) return verdict(entry->second, plain);
  }
  return std::nullopt;
}

std::optional<Verdict> NearMisses::other_parameters(const NativeClass& type,
                                                    const Method& method) const {
  const auto [first, last] = by_method_.equal_range(method.name);
  for (auto entry = first; entry != last; ++entry) {
    const auto& [symbol, name] = entry->second;
    if (name.class_name != type.name || !name.parameters) continue;
    return finding("wrong-parameters", symbol,
                   concat("the library exports ", symbol, ", which is for the parameters (",
                          *name.parameters, ")"),
                   concat("Change the function to fit the method, and name it ",
                          *name_to_export(type, method), "."));
  }
  return std::nullopt;
}

// Either the package has changed, or the old class is gone and had every one of these natives.
bool NearMisses::is_former_name(const std::string& old_name, const NativeClass& type) const {
  if (simple_name(old_name) == simple_name(type.name)) return true;
  if (ties_.has_class_for(file_, old_name)) return false;
  const auto [answer, is_new] = former_names_.try_emplace({old_name, &type});
  const auto is_exported = [&](const Method& method) {
    return file_.library.exports_method(old_name, method.name, method.descriptor);
  };
  if (is_new) answer->second = std::ranges::all_of(type.natives, is_exported);
  return answer->second;
}

std::optional<Verdict> NearMisses::renamed(const NativeClass& type, const Method& method) const {
  if (is_jdk_class(type.name)) return std::nullopt;
  const auto [first, last] = by_method_.equal_range(method.name);
  for (auto entry = first; entry != last; ++entry) {
    const auto& [symbol, name] = entry->second;
    if (!fits_parameters(name, method) || !is_former_name(name.class_name, type)) continue;
    return finding("renamed", symbol,
                   concat("the library has the method under the class name ", name.class_name,
                          ": the class has been shaded, moved or renamed"),
                   concat("Keep the class as ", name.class_name,
                          " (exclude it from relocation and obfuscation), or rebuild the library "
                          "to export ",
                          *name_to_export(type, method), "."));
  }
  return std::nullopt;
}

Verdict NearMisses::finding(std::string_view kind, const std::string& symbol, std::string cause,
                            std::string fix) const {
  return {Status::kFinding, kind, file_.name, symbol, std::move(cause), std::move(fix)};
}

}  // namespace hotprims::audit
