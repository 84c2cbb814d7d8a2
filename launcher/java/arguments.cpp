#include "launcher/java/arguments.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdint>
#include <limits>

#include "launcher/java/arg_file.hpp"
#include "prims/os/file.hpp"

namespace hotprims::launcher {
namespace {

constexpr std::string_view kSpace = " \t\n\v\f\r";

// A text that holds several options, and may hold nothing else.
struct OptionText {
  bool has_quotes;
  std::string_view where;
};
constexpr OptionText kVariable{true, "environment variable JDK_JAVA_OPTIONS"};
constexpr OptionText kShebang{false, "this context"};

Result<std::string> take_word(std::string_view& text, const OptionText& kind) {
  std::string word;
  while (!text.empty() && !kSpace.contains(text[0])) {
    if (kind.has_quotes && (text[0] == '"' || text[0] == '\'')) {
      const auto close = text.find(text[0], 1);
      if (close == std::string_view::npos) return error("Error: Unmatched quote in ", kind.where);
      word += text.substr(1, close - 1);
      text.remove_prefix(close + 1);
    } else {
      word += text[0];
      text.remove_prefix(1);
    }
  }
  return word;
}

Result<Arguments> read_arg_file(const std::string& path, Dialect dialect) {
  constexpr std::int32_t kLargest = std::numeric_limits<std::int32_t>::max();
  struct stat status{};
  if (access(path.c_str(), R_OK) != 0 || stat(path.c_str(), &status) != 0) {
    return error("Error: could not open `", path, "'");
  }
  if (status.st_size > kLargest) {
    return error("Error: Argument file size should not be larger than ", kLargest, ".");
  }
  const auto text = os::read_file(path, kLargest);
  if (!text) return error(dialect.unreadable_file_message(), path);
  return split_arg_file(text.value(), dialect);
}

class Expander {
 public:
  Expander(Dialect dialect, std::size_t expected) : dialect_(dialect) { all_.reserve(expected); }

  Result<void> add_typed(const std::string& argument) {
    if (expands() && dialect_.runs_source_files() && argument.starts_with("--source") &&
        argument.contains(' ')) {
      return add_text(argument, kShebang);
    }
    BOOST_OUTCOME_TRYV(add(argument));
    return success();
  }

  Result<void> add_text(std::string_view text, const OptionText& kind) {
    for (auto start = text.find_first_not_of(kSpace); start != std::string_view::npos;
         start = text.find_first_not_of(kSpace)) {
      text.remove_prefix(start);
      const std::string word = BOOST_OUTCOME_TRYX(take_word(text, kind));
      const std::size_t first = all_.size();
      const bool was_file = BOOST_OUTCOME_TRYX(add(word));
      for (std::size_t i = first; i < all_.size(); ++i) {
        if (!decides_what_runs(all_[i])) continue;
        return error("Error: Option ", all_[i], was_file ? concat(" in ", word) : "",
                     " is not allowed in ", kind.where);
      }
      if (has_main_) return error("Error: Cannot specify main class in ", kind.where);
    }
    return success();
  }

  Arguments all() && { return std::move(all_); }

 private:
  [[nodiscard]] bool expands() const { return !has_main_ && !files_disabled_; }

  [[nodiscard]] bool decides_what_runs(std::string_view argument) const {
    const Option* const option = find_option(argument, dialect_);
    return option != nullptr && (option->name == argument || dialect_.sees_joined_module()) &&
           (option->action == Action::kJar || option->action == Action::kModule ||
            option->action == Action::kDryRun || option->action >= Action::kVersion);
  }

  // Whether the argument named a file.
  Result<bool> add(const std::string& argument) {
    if (!expands() || argument.size() < 2 || argument[0] != '@') {
      keep(argument);
      return false;
    }
    if (argument[1] == '@') {
      keep(argument.substr(1));
      return false;
    }
    Arguments words = BOOST_OUTCOME_TRYX(read_arg_file(argument.substr(1), dialect_));
    for (std::string& word : words) keep(std::move(word));
    return true;
  }

  // The value of -m is the main class, as far as expanding goes.
  void keep(std::string argument) {
    const bool is_option = argument.starts_with('-');
    const bool names_module = argument.starts_with("--module=") && dialect_.sees_joined_module();
    has_main_ = has_main_ || names_module || (!is_option && !awaits_value_);
    awaits_value_ = !has_main_ && takes_next(argument, dialect_) && !decides_what_runs(argument);
    files_disabled_ = files_disabled_ || argument == "--disable-@files";
    all_.push_back(std::move(argument));
  }

  Dialect dialect_;
  Arguments all_;
  bool has_main_ = false;
  bool awaits_value_ = false;
  bool files_disabled_ = false;
};

}  // namespace

Result<Arguments> expand_arguments(const Arguments& typed, std::optional<std::string_view> variable,
                                   Dialect dialect, Warnings& warnings) {
  if (!dialect.has_modules()) return typed;
  Expander expander(dialect, typed.size());
  if (variable) {
    warnings.push_back(concat("NOTE: Picked up JDK_JAVA_OPTIONS: ", *variable));
    BOOST_OUTCOME_TRYV(expander.add_text(*variable, kVariable));
  }
  for (const std::string& argument : typed) {
    BOOST_OUTCOME_TRYV(expander.add_typed(argument));
  }
  return std::move(expander).all();
}

}  // namespace hotprims::launcher
