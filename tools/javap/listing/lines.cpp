#include "tools/javap/listing/lines.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

namespace hotprims::javap {

std::size_t width_of(std::string_view text) {
  return static_cast<std::size_t>(std::count_if(
      text.begin(), text.end(), [](char c) { return (static_cast<unsigned>(c) & 0xC0U) != 0x80; }));
}

Lines& Lines::operator<<(std::string_view text) {
  if (is_full()) return *this;
  for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos;) {
    if (start_text()) text_ += text.substr(0, end);
    end_line();
    text.remove_prefix(end + 1);
  }
  if (!text.empty() && start_text()) text_ += text;
  return *this;
}

Lines& Lines::operator<<(char c) {
  if (c == '\n') {
    end_line();
  } else if (start_text()) {
    text_ += c;
  }
  return *this;
}

Lines& Lines::operator<<(Padded padded) {
  std::array<char, 20> digits{};
  append({digits.data(), std::to_chars(digits.begin(), digits.end(), padded.number).ptr},
         padded.width, ' ');
  return *this;
}

Lines& Lines::operator<<(Hex hex) {
  std::array<char, 8> digits{};
  append({digits.data(), std::to_chars(digits.begin(), digits.end(), hex.number, 16).ptr},
         hex.width, hex.fill);
  return *this;
}

Lines& Lines::operator<<(Comment /*comment*/) {
  constexpr std::size_t kColumn = 40;
  if (!start_text()) return *this;
  const std::size_t column = indent_ + kColumn;
  const std::size_t width = width_of({&text_[line_start_], end_of_text() - line_start_});
  text_.append(width < column ? column - width : 1, ' ').append("// ");
  return *this;
}

Lines& Lines::pad(std::string_view text, std::size_t width) {
  append("", width - std::min(width, width_of(text)), ' ');
  return *this;
}

void Lines::interject(std::string_view line) {
  if (!is_full()) interjected_.append(line) += '\n';
}

std::string Lines::take() && {
  text_.resize(line_start_);
  return std::move(text_ += interjected_);
}

// Says whether there is room.
bool Lines::start_text() {
  if (is_full()) return false;
  if (text_.size() == line_start_) {
    if (owes_empty_line_) end_line();
    owes_empty_line_ = false;
    text_.append(indent_, ' ');
  }
  return true;
}

void Lines::append(std::string_view text, std::size_t width, char fill) {
  if (!start_text()) return;
  if (width > text.size()) text_.append(width - text.size(), fill);
  text_ += text;
}

void Lines::end_line() {
  if (is_full()) return;
  const std::size_t end = end_of_text();
  spaces_dropped_ += text_.size() - end;
  text_.erase(end) += '\n';
  if (!interjected_.empty()) text_.insert(line_start_, std::exchange(interjected_, {}));
  line_start_ = text_.size();
}

std::size_t Lines::end_of_text() const {
  std::size_t end = text_.size();
  while (end > line_start_ && text_[end - 1] == ' ') --end;
  return end;
}

}  // namespace hotprims::javap
