#include "tools/javap/console.hpp"

#include <iconv.h>
#include <langinfo.h>
#include <unistd.h>

#include <cerrno>
#include <clocale>
#include <cstdio>
#include <system_error>
#include <utility>

#include "tools/classfile/modified_utf8.hpp"

namespace hotprims::javap {
namespace {

// Java takes all of the locale or none of it.
std::string character_set_of_locale() {
  const locale_t locale = newlocale(LC_ALL_MASK, "", nullptr);
  if (locale == nullptr) return "ASCII";
  std::string name = nl_langinfo_l(CODESET, locale);
  freelocale(locale);
  return name;
}

bool is_ascii(std::string_view text) {
  constexpr std::size_t kBlock = 64;  // A fixed count lets the compiler use vectors.
  char all = 0;
  for (; text.size() >= kBlock; text.remove_prefix(kBlock)) {
    for (std::size_t i = 0; i < kBlock; ++i) all = static_cast<char>(all | text[i]);
  }
  for (const char c : text) all = static_cast<char>(all | c);
  return (all & 0x80) == 0;
}

std::string convert(std::string utf8, const std::string& character_set) {
  iconv_t converter = iconv_open(character_set.c_str(), "UTF-8");
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return utf8;
  std::string converted(2 * utf8.size(), '\0');  // GB18030 takes four bytes for some of two.
  char* in = utf8.data();
  char* out = converted.data();
  std::size_t in_left = utf8.size();
  std::size_t out_left = converted.size();
  while (iconv(converter, &in, &in_left, &out, &out_left) == SIZE_MAX && errno == EILSEQ) {
    do {
      ++in;
    } while (--in_left > 0 && (*in & 0xC0) == 0x80);
    *out++ = '?';
    --out_left;
  }
  iconv_close(converter);
  converted.resize(converted.size() - out_left);
  return converted;
}

}  // namespace

Console::Console() : character_set_(character_set_of_locale()) {}

std::string Console::encode(std::string text) const {
  if (is_ascii(text)) return text;
  std::string utf8 = classfile::to_utf8(text);
  return character_set_ == "UTF-8" ? utf8 : convert(std::move(utf8), character_set_);
}

void Console::print(std::string_view bytes) {
  constexpr std::size_t kBufferSize = std::size_t{64} << 10U;
  if (pending_.size() + bytes.size() > kBufferSize) write_out(std::exchange(pending_, {}));
  if (bytes.size() > kBufferSize) return write_out(bytes);
  pending_ += bytes;
}

void Console::complain(std::string_view line) {
  write_out(std::exchange(pending_, {}));
  std::fputs(concat(line, "\n").c_str(), stderr);
}

Result<void> Console::flush() {
  write_out(std::exchange(pending_, {}));
  if (failure_ == 0) return success();
  return error("cannot write the output: ", std::generic_category().message(failure_));
}

void Console::write_out(std::string_view bytes) {
  while (!bytes.empty() && failure_ == 0) {
    const ssize_t written = write(STDOUT_FILENO, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      failure_ = errno;
    }
  }
}

}  // namespace hotprims::javap
