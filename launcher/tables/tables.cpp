#include "launcher/tables/tables.hpp"

#include <algorithm>
#include <filesystem>

#include "launcher/tables/bound.hpp"
#include "launcher/tool/support/output.hpp"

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
  const std::vector<BoundClass> classes = BOOST_OUTCOME_TRYX(bound_natives(jdk));
  std::string text = concat("JDK ", jdk.release, " at ", jdk.home.native(), "\n");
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

}  // namespace

int run(const Request& /*request*/) {
  const auto text = list_bindings();
  return text ? launcher::finish(text.value()) : launcher::fail(text.error());
}

}  // namespace hotprims::tables
