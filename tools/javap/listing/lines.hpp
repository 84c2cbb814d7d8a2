#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

namespace hotprims::javap {

// A number, right-aligned.
struct Padded {
  std::int64_t number;
  std::size_t width;
};

struct Hex {
  std::uint32_t number;
  std::size_t width = 0;
  char fill = '0';
};

// Moves to the column for comments, and starts one.
inline constexpr struct Comment {
} kComment;

// The number of UTF-16 units in modified UTF-8, which is how Java measures text.
std::size_t width_of(std::string_view text);

// Text in modified UTF-8, laid out as javap does it: each line is indented, and loses the spaces
// at its end. Past a given size, the rest is dropped.
class Lines {
 public:
  // Indents the lines that start while it lives.
  class [[nodiscard]] Indent {
   public:
    explicit Indent(Lines& lines, std::size_t levels = 1) : lines_(lines), width_(2 * levels) {
      lines_.indent_ += width_;
    }
    Indent(const Indent&) = delete;
    Indent& operator=(const Indent&) = delete;
    ~Indent() { lines_.indent_ -= width_; }

   private:
    Lines& lines_;
    std::size_t width_;
  };

  Lines(std::size_t expected, std::size_t longest) : longest_(longest) { text_.reserve(expected); }

  Lines& operator<<(std::string_view text);
  Lines& operator<<(char c);
  Lines& operator<<(Padded padded);
  Lines& operator<<(Hex hex);
  Lines& operator<<(Comment /*comment*/);
  template <std::integral Number>
  Lines& operator<<(Number number) {
    return *this << Padded{static_cast<std::int64_t>(number), 0};
  }

  // Adds the spaces that `text` lacks to be `width` wide.
  Lines& pad(std::string_view text, std::size_t width);

  // Whether an empty line is to come before any further text.
  void owe_empty_line(bool owed) { owes_empty_line_ = owed; }

  // Puts a line, not indented, above the one being written, and above one that is owed.
  void interject(std::string_view line);

  [[nodiscard]] bool is_full() const {
    return text_.size() + interjected_.size() + spaces_dropped_ > longest_;
  }

  // The lines that were ended.
  std::string take() &&;

 private:
  bool start_text();
  void append(std::string_view text, std::size_t width, char fill);
  void end_line();
  [[nodiscard]] std::size_t end_of_text() const;

  std::string text_;
  std::string interjected_;         // until the line that it goes above has ended
  std::size_t spaces_dropped_ = 0;  // They took time, so they count.
  std::size_t longest_;
  std::size_t line_start_ = 0;
  std::size_t indent_ = 0;
  bool owes_empty_line_ = false;
};

}  // namespace hotprims::javap
