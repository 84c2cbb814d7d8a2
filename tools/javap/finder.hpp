#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "tools/classes/image.hpp"
#include "tools/javap/arguments.hpp"
#include "tools/javap/found.hpp"
#include "tools/javap/search_path.hpp"

namespace hotprims::javap {

// Finds classes where javap does, and in the same order.
class Finder {
 public:
  // Fails if there is no such module as `places` asks for.
  static Result<Finder> create(const Places& places);

  // By name, path or URL.
  Result<std::optional<Found>> find(std::string_view argument);

  // Why the JDK's own classes cannot be found, if that is so.
  [[nodiscard]] const std::optional<Error>& jdk_failure() const { return jdk_failure_; }

 private:
  explicit Finder(const Places& places);

  void open_jdk(const Places& places);
  Result<void> choose_module(const Places& places, const std::string& name);
  Result<std::optional<classes::Entry>> find_by_name(std::string_view name, bool names_file);
  [[nodiscard]] Result<std::optional<Found>> find_by_url(std::string_view url) const;

  int release_;
  std::shared_ptr<const classes::Image> image_;
  std::optional<std::string> system_module_;  // the only one to search
  std::optional<Error> jdk_failure_;
  SearchPath boot_path_;
  SearchPath class_path_;
};

}  // namespace hotprims::javap
