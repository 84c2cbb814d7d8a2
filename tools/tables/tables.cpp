#include "tools/tables/tables.hpp"

#include <algorithm>
#include <filesystem>

#include "launcher/jdk/choice.hpp"
#include "tools/classfile/checks.hpp"
#include "tools/javap/finder.hpp"
#include "tools/support/output.hpp"
#include "tools/tables/bound.hpp"
#include "tools/tables/generate.hpp"

namespace hotprims::tables {
namespace {

std::string padded(std::string text, std::size_t width) {
  text.resize(std::max(width, text.size() + 1), ' ');
  return text;
}

std::string place_of(const BoundMethod& method) {
  if (method.library.empty()) return "not linked yet";
  return std::filesystem::path(method.library).filename();
}

Result<std::string> list_bindings() {
  const launcher::Jdk jdk = BOOST_OUTCOME_TRYX(launcher::find_jdk());
  const auto [release, classes] = BOOST_OUTCOME_TRYX(bound_natives(jdk));
  std::string text = concat("JDK ", release, " at ", jdk.home.native(), "\n");
  for (const BoundClass& type : classes) {
    text += concat("\n", type.name, "\n");
    for (const BoundMethod& method : type.methods) {
      const char* const role = method.role == native::Role::kOwn ? "ours" : describe(method.role);
      text += concat("  ", padded(role, 10), padded(place_of(method), 16), method.name,
                     method.descriptor, "\n");
    }
  }
  return text;
}

// Where javap would find it.
Result<classes::Entry> find_class(const std::string& name, const Request& request) {
  javap::Places places;
  places.class_path = request.class_path;
  auto finder = BOOST_OUTCOME_TRYX(javap::Finder::create(places));
  const auto found = BOOST_OUTCOME_TRYX(finder.find(name));
  if (found) return found->entry;
  const auto& failure = finder.jdk_failure();
  return error("there is no class ", name, " on the class path",
               failure ? concat(", and ", failure->message) : " or in the JDK");
}

Result<std::string> generate(const std::string& name, const Request& request) {
  const classes::Entry entry = BOOST_OUTCOME_TRYX(find_class(name, request));
  const classes::Bytes bytes = BOOST_OUTCOME_TRYX(entry.read());
  const auto file = classfile::read_checked(bytes);
  auto text = file ? generate_table(file.value()) : file.error();
  if (!text) return error(entry.display_name(), ": ", text.error().message);
  return text;
}

}  // namespace

int run(const Request& request) {
  const auto text = request.generate ? generate(*request.generate, request) : list_bindings();
  return text ? tools::finish(text.value()) : tools::fail(text.error());
}

}  // namespace hotprims::tables
