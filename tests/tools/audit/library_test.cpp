// Reading libraries and names, with no other program.

#include "tools/audit/library.hpp"

#include <filesystem>

#include <gtest/gtest.h>

#include "prims/os/environment.hpp"
#include "prims/os/file.hpp"
#include "tests/support/mutate.hpp"
#include "tools/audit/jni_name.hpp"

namespace hotprims::audit {
namespace {

using Bytes = std::vector<std::uint8_t>;

// sample.c as built for each processor, by its name: "<processor>-<variant>.so".
std::map<std::string, Bytes> samples() {
  std::map<std::string, Bytes> found;
  for (const auto& file : std::filesystem::directory_iterator(HOTPRIMS_SAMPLES)) {
    const std::string bytes = os::read_file(file.path()).value();
    found[file.path().filename()] = {bytes.begin(), bytes.end()};
  }
  EXPECT_FALSE(found.empty());
  return found;
}

// As sstrip leaves a library.
Bytes without_section_headers(Bytes bytes) {
  const bool is_64_bit = bytes[4] == 2;
  std::fill_n(bytes.begin() + (is_64_bit ? 40 : 32), is_64_bit ? 8 : 4, 0);
  std::fill_n(bytes.begin() + (is_64_bit ? 60 : 48), 4, 0);
  return bytes;
}

void expect_sample(const std::string& name, Bytes bytes) {
  const auto library = read_library(bytes);
  ASSERT_TRUE(library) << library.error().message;
  if (!name.starts_with("host")) {
    EXPECT_EQ(library.value().processor.name(), name.substr(0, name.find('-')));
  }
  EXPECT_EQ(library.value().exports, (std::set<std::string, std::less<>>{"Java_p_A_exported"}));
  EXPECT_TRUE(library.value().strings.has("p/A"));
  std::string rows;
  for (const RowRun& run : library.value().runs) {
    for (const TableRow& row : run) rows += concat(row.name, row.descriptor, " ");
    rows += "|";
  }
  EXPECT_EQ(rows, "local()I removed(J)I global([B)I imported(Ljava/lang/String;)I |");
}

TEST(Library, HasTheSameTableOnEveryProcessor) {
  for (const auto& [name, bytes] : samples()) {
    SCOPED_TRACE(name);
    expect_sample(name, bytes);
    expect_sample(name, without_section_headers(bytes));
  }
}

// Most of a library is padding and code, so half of the rounds aim at bytes that are not zero.
Bytes damage(Bytes bytes, std::mt19937& random) {
  if (random() % 2 == 0) return testing::mutate(std::move(bytes), random);
  for (auto edits = 1 + random() % 6; edits > 0; --edits) {
    std::size_t place = random() % bytes.size();
    for (int tries = 0; tries < 50 && bytes[place] == 0; ++tries) place = random() % bytes.size();
    const std::size_t length = std::min<std::size_t>(1U << random() % 4, bytes.size() - place);
    const auto value = static_cast<std::uint8_t>(random() % 2 == 0 ? 0xFF : random());
    std::fill_n(bytes.begin() + static_cast<std::ptrdiff_t>(place), length, value);
  }
  return bytes;
}

// HOTPRIMS_FUZZ_ROUNDS asks for a longer run.
TEST(Library, IsReadOrRefusedHoweverItIsDamaged) {
  const auto rounds = parse_integer(os::variable("HOTPRIMS_FUZZ_ROUNDS").value_or("300")).value();
  auto random = testing::seeded_random();
  int read = 0;
  int refused = 0;
  for (const auto& [name, original] : samples()) {
    for (std::int64_t round = 0; round < rounds; ++round) {
      Bytes bytes = damage(round % 4 == 0 ? without_section_headers(original) : original, random);
      bytes.shrink_to_fit();
      const auto library = read_library(bytes);
      ++(library ? read : refused);
      EXPECT_TRUE(library || !library.error().message.empty());
    }
  }
  EXPECT_GT(read, 0);
  EXPECT_GT(refused, 0);
}

TEST(JniName, ReadsBackAsTheMethodThatItWasMadeFrom) {
  const std::string symbol = long_name("a_b/C$D", "_é1", "([[La_b/E;J)V").value();
  EXPECT_EQ(symbol, "Java_a_1b_C_00024D__1_000e91___3_3La_1b_E_2J");
  const ExportName name = parse_export(symbol).value();
  EXPECT_EQ(concat(name.class_name, " ", name.method, " ", name.parameters.value()),
            "a_b/C$D _é1 [[La_b/E;J");

  auto random = testing::seeded_random();
  for (int round = 0; round < 5000; ++round) {
    const std::string damaged = testing::mutate(symbol, random);
    if (parse_export(damaged)) {
      EXPECT_TRUE(damaged.starts_with("Java_"));
    }
  }
}

TEST(Path, NamesThePlatformAsRealJarsSpellIt) {
  for (const auto& [path, platform] : {
           std::pair{"org/sqlite/native/Linux-Musl/x86_64/libsqlitejdbc.so", "linux-musl x86_64"},
           {"org/sqlite/native/Linux/armv7/libsqlitejdbc.so", "linux armv7"},
           {"com/sun/jna/linux-x86-64/libjnidispatch.so", "linux x86_64"},
           {"com/sun/jna/sunos-x86/libjnidispatch.so", "sunos x86"},
           {"net/jpountz/util/linux/amd64/liblz4-java.so", "linux x86_64"},
           {"META-INF/native/libnetty_transport_native_epoll_aarch_64.so", " aarch64"},
           {"META-INF/native/linux32/libjansi.so", " x86"},
           {"librocksdbjni-linux-ppc64le-musl.so", "linux-musl ppc64le"},
           {"jni/arm64-v8a/libdisasm-x86.so", " aarch64"},
           {"lib/libalarm.so", " "},
       }) {
    const PathClaim claim = read_path(path);
    EXPECT_EQ(concat(claim.system, " ", claim.processor), platform) << path;
  }
}

}  // namespace
}  // namespace hotprims::audit
