#include "tools/audit/strings.hpp"

#include <algorithm>
#include <cctype>

#include "tools/audit/jni_name.hpp"

namespace hotprims::audit {
namespace {

bool is_name_byte(char byte) {
  const auto c = static_cast<unsigned char>(byte);
  return std::isalnum(c) != 0 || c >= 0x80 || c == '_' || c == '$' || c == '/';
}

bool looks_like_class_name(std::string_view text) {
  const std::size_t slash = text.rfind('/');
  return slash != std::string_view::npos && slash + 1 < text.size() &&
         std::islower(static_cast<unsigned char>(text[0])) != 0 &&
         std::isupper(static_cast<unsigned char>(text[slash + 1])) != 0 &&
         std::ranges::all_of(text, is_name_byte) && !is_jdk_class(text);
}

void sort_and_merge(std::vector<std::string>& texts) {
  std::ranges::sort(texts);
  texts.erase(std::ranges::unique(texts).begin(), texts.end());
}

}  // namespace

Strings::Strings(const std::vector<std::string_view>& data) {
  std::vector<bool> has_seen(1U << 16U);  // Tables of numbers are full of very short "strings".
  for (const std::string_view bytes : data) {
    std::size_t start = 0;
    for (std::size_t end = 0; end < bytes.size(); ++end) {
      if (static_cast<unsigned char>(bytes[end]) >= ' ') continue;
      const std::string_view text = bytes.substr(start, end - start);
      start = end + 1;
      if (bytes[end] != '\0' || text.empty()) continue;
      if (text.size() <= 2) {
        const unsigned key = static_cast<unsigned char>(text[0]) * 256U +
                             (text.size() == 2 ? static_cast<unsigned char>(text[1]) : 0U);
        if (has_seen[key]) continue;
        has_seen[key] = true;
      }
      reversed_.emplace_back(text.rbegin(), text.rend());
      if (looks_like_class_name(text)) class_names_.emplace_back(text);
    }
  }
  sort_and_merge(reversed_);
  sort_and_merge(class_names_);
}

bool Strings::has(std::string_view text) const {
  const std::string key(text.rbegin(), text.rend());
  const auto found = std::ranges::lower_bound(reversed_, key);
  return found != reversed_.end() && found->starts_with(key);
}

}  // namespace hotprims::audit
