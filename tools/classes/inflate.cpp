#include "tools/classes/inflate.hpp"

#include <libdeflate.h>

#include <memory>

namespace hotprims::classes {

Result<classfile::Bytes> inflate(classfile::ByteView packed, std::uint64_t size, Wrapper wrapper) {
  constexpr std::uint64_t kBestRatio = 1032;  // of the format: 258 bytes from two bits
  if (size / kBestRatio > packed.size()) return error("its stated size is impossible");
  if (size > kLargestAtAnyRatio && size / kLargestRatio > packed.size()) {
    return error("it is larger than ", kLargestAtAnyRatio >> 20U, " MiB, and over ", kLargestRatio,
                 " times its compressed size");
  }

  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) return error("there is no memory to inflate it");
  classfile::Bytes bytes(size);
  const auto run =
      wrapper == Wrapper::kZlib ? libdeflate_zlib_decompress : libdeflate_deflate_decompress;
  switch (run(inflater.get(), packed.data(), packed.size(), bytes.data(), bytes.size(), nullptr)) {
    case LIBDEFLATE_SUCCESS:
      return bytes;
    case LIBDEFLATE_BAD_DATA:
      return error("its compressed data is corrupt");
    default:
      return error("it does not inflate to its stated size of ", size, " bytes");
  }
}

}  // namespace hotprims::classes
