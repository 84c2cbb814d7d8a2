#include <cstdlib>

#include "tools/classfile/checks.hpp"
#include "tools/classfile/modified_utf8.hpp"
#include "tools/javap/listing/listing.hpp"

// The reader, the writer, and javap's listings.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace cf = hotprims::classfile;
  namespace javap = hotprims::javap;
  const cf::ByteView bytes(data, size);
  const auto file = cf::read_checked(bytes);
  if (!file) return 0;
  const cf::Bytes written = file.value().write();
  if (cf::as_text(written) != cf::as_text(bytes)) std::abort();

  for (const bool verbose : {true, false}) {
    const javap::Style style{.visibility = javap::Visibility::kPrivate,
                             .verbose = verbose,
                             .code = true,
                             .lines = true,
                             .descriptors = true,
                             .constants = true,
                             .longest = 1U << 20U};
    const std::string text = javap::list_class(file.value(), "Fuzzed.class", style).text;
    if (cf::well_formed_length(text) != text.size() || !cf::to_utf8(text).ends_with('\n')) {
      std::abort();
    }
  }
  return 0;
}
