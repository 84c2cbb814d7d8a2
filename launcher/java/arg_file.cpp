#include "launcher/java/arg_file.hpp"

#include <algorithm>
#include <optional>

namespace hotprims::launcher {
namespace {

constexpr std::string_view kSpace = " \t\f\r\n";
constexpr std::string_view kLineEnd = "\r\n";

char unescaped(char letter) {
  const auto place = std::string_view("nrtf").find(letter);
  return place == std::string_view::npos ? letter : "\n\r\t\f"[place];
}

// An argument is put together from runs of plain text. In the corners, `java` shows that it does
// the same, and we follow it: see where `word_` is tested, and the comment on comments.
class Splitter {
 public:
  Splitter(std::string_view text, Dialect dialect) : rest_(text), dialect_(dialect) {}

  std::vector<std::string> split() && {
    while (skip_space()) read_word();
    return std::move(words_);
  }

 private:
  bool skip_space() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(kSpace), rest_.size()));
    return !rest_.empty();
  }

  std::string_view take_until(std::string_view stops) {
    const std::string_view run = rest_.substr(0, rest_.find_first_of(stops));
    rest_.remove_prefix(run.size());
    return run;
  }

  std::optional<char> take() {
    if (rest_.empty()) return std::nullopt;
    const char first = rest_.front();
    rest_.remove_prefix(1);
    return first;
  }

  // A run is a C string to `java`, which so loses all after a NUL.
  void append(std::string_view run) {
    if (!word_) word_.emplace();
    *word_ += run.substr(0, run.find('\0'));
  }

  void end_word() {
    words_.push_back(std::move(word_).value_or(""));
    word_.reset();
  }

  void read_word() {
    while (true) {
      const std::string_view run = take_until(" \t\f\r\n#'\"");
      const std::optional<char> stop = take();
      if (stop == '#') {
        take_until(kLineEnd);
        // Else a comment that touches a word takes its last run along, and the rest joins the next.
        if (run.empty() || !dialect_.comment_ends_word()) return;
        append(run);
        return end_word();
      }
      if (!run.empty()) append(run);
      if (!stop) break;
      if (kSpace.contains(*stop)) return end_word();
      if (!read_quoted(*stop)) return;
    }
    if (word_) end_word();  // So a bare "" at the very end of the file is no argument.
  }

  // Whether the word goes on after the closing quote.
  bool read_quoted(char quote) {
    while (true) {
      const std::string_view run = take_until(quote == '"' ? "\"\\\r\n" : "'\\\r\n");
      const std::optional<char> stop = take();
      if (!run.empty() || stop == '\\') append(run);
      if (!stop || stop == quote) return true;
      if (stop != '\\') {
        end_word();
        return false;
      }
      const std::optional<char> escaped = take();
      if (!escaped) return false;
      if (!kLineEnd.contains(*escaped)) {
        append(std::string(1, unescaped(*escaped)));
      } else if (!skip_space()) {
        return false;
      }
    }
  }

  std::string_view rest_;
  Dialect dialect_;
  std::optional<std::string> word_;
  std::vector<std::string> words_;
};

}  // namespace

std::vector<std::string> split_arg_file(std::string_view text, Dialect dialect) {
  return Splitter(text, dialect).split();
}

}  // namespace hotprims::launcher
