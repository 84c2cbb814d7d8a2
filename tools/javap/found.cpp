#include "tools/javap/found.hpp"

// The newer interface to SHA-256 takes longer to start than we take to list a class.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>

#include <array>
#include <filesystem>

#include "tools/classfile/modified_utf8.hpp"
#include "tools/javap/url.hpp"

namespace hotprims::javap {
namespace {

using Kind = classes::Source::Kind;

// Like Java, this drops repeated and final slashes, and keeps "." and "..".
std::string tidy(std::string_view path) {
  std::string text;
  for (const char c : path) {
    if (c != '/' || !text.ends_with('/')) text += c;
  }
  if (text.size() > 1 && text.ends_with('/')) text.pop_back();
  return text;
}

std::filesystem::path absolute(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::absolute(tidy(path), ignored);
}

std::string place_of(const classes::Entry& entry) {
  switch (entry.source->kind()) {
    case Kind::kFolder:
      return absolute(entry.display_name()).lexically_normal();
    case Kind::kImage:
      return "jrt:/" + percent_encoded(entry.path);
    default:
      return "jar:file://" +
             percent_encoded(concat(absolute(entry.source->location()).native(), "!/", entry.path));
  }
}

std::string date_of(std::time_t time) {
  static constexpr std::array kMonths{"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                      "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
  std::tm local{};
  if (localtime_r(&time, &local) == nullptr) return "at no possible time";
  return concat(kMonths[static_cast<std::size_t>(local.tm_mon)], " ", local.tm_mday, ", ",
                local.tm_year + std::int64_t{1900});
}

std::string sha256_of(classfile::ByteView bytes) {
  std::array<std::uint8_t, SHA256_DIGEST_LENGTH> digest{};
  SHA256_CTX state;
  SHA256_Init(&state);
  SHA256_Update(&state, bytes.data(), bytes.size());
  SHA256_Final(digest.data(), &state);
  std::string text;
  for (const std::uint8_t byte : digest) text += hex(byte, 2);
  return text;
}

}  // namespace

std::string file_name_of(const classes::Entry& entry) {
  switch (entry.source->kind()) {
    case Kind::kFolder:
      return tidy(entry.display_name());
    case Kind::kImage:
      return "/modules/" + entry.path;
    default:
      return concat(tidy(entry.source->location()), "(/",
                    entry.release != 0 ? entry.name() : entry.path, ")");
  }
}

std::string system_info(const Found& found, classfile::ByteView bytes) {
  const classes::Entry& entry = found.entry;
  return concat("Classfile ", classfile::from_utf8(found.url ? *found.url : place_of(entry)),
                "\n  Last modified ",
                date_of(found.modified ? *found.modified : entry.source->modified(entry)),
                "; size ", bytes.size(), " bytes\n  SHA-256 checksum ", sha256_of(bytes), "\n");
}

}  // namespace hotprims::javap
