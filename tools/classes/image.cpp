#include "tools/classes/image.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "tools/classes/inflate.hpp"
#include "tools/classfile/signature.hpp"

// An image is a header, a perfect hash table of paths in two arrays, the resources' descriptions,
// a pool of strings, and then the contents. Its tables are in the byte order of its platform.
namespace hotprims::classes {
namespace {

constexpr std::uint32_t kMagic = 0xCAFEDADA;
constexpr std::uint32_t kHashFactor = 0x01000193;

struct Header {
  std::uint32_t magic, version, flags, resource_count, table_length, resources_size, strings_size;
};

// In front of compressed contents.
struct [[gnu::packed]] Packing {
  std::uint32_t magic;
  std::uint64_t packed_size, size;
  std::uint32_t method_name, settings;
  std::uint8_t is_last;
};

// Zeros if the bytes are too few.
template <typename T>
T load(classfile::ByteView bytes) {
  T value{};
  if (bytes.size() >= sizeof value) std::memcpy(&value, bytes.data(), sizeof value);
  return value;
}

std::uint32_t hash(std::string_view path, std::uint32_t seed) {
  seed = seed * kHashFactor ^ '/';
  for (const char c : path) seed = seed * kHashFactor ^ static_cast<std::uint8_t>(c);
  return seed & 0x7FFF'FFFFU;
}

}  // namespace

struct Image::Resource {
  std::string_view module, folder, base, extension;
  std::uint64_t offset, packed_size, size;
};

bool is_image(const std::string& path) {
  const auto head = File(path).read(0, sizeof kMagic);
  return head && load<std::uint32_t>(head.value()) == kMagic;
}

Result<std::shared_ptr<const Image>> Image::open(const std::string& path) {
  auto image = std::make_shared<Image>(path);
  if (const auto mapped = image->map_index(); !mapped) {
    return error(path, ": ", mapped.error().message);
  }
  return image;
}

Image::~Image() {
  if (!index_.empty()) munmap(const_cast<std::uint8_t*>(index_.data()), index_.size());
}

Result<void> Image::map_index() {
  const auto header = load<Header>(BOOST_OUTCOME_TRYX(file_.read(0, sizeof(Header))));
  if (header.magic != kMagic) return classfile::error_at(0, "this is not a module image");
  if (header.version >> 16U != 1) {
    return classfile::error_at(4, "the image has the unknown version ", header.version >> 16U);
  }
  const std::uint64_t table_size = std::uint64_t{header.table_length} * sizeof(std::uint32_t);
  const std::uint64_t size =
      sizeof header + 2 * table_size + header.resources_size + header.strings_size;
  if (size > file_.size()) return classfile::error_at(file_.size(), "the file is cut short");
  void* const start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file_.descriptor(), 0);
  if (start == MAP_FAILED) return error(std::generic_category().message(errno));

  index_ = {static_cast<const std::uint8_t*>(start), size};
  classfile::ByteReader in(index_.subspan(sizeof header));
  redirects_ = {reinterpret_cast<const std::int32_t*>(in.take(table_size).data()),
                header.table_length};
  places_ = {reinterpret_cast<const std::uint32_t*>(in.take(table_size).data()),
             header.table_length};
  resources_ = in.take(header.resources_size);
  strings_ = classfile::as_text(in.take(header.strings_size));
  return success();
}

std::optional<Entry> Image::find(std::string_view name, int /*release*/) const {
  const std::size_t slash = name.rfind('/');
  if (slash == std::string_view::npos) return std::nullopt;
  const auto listing = at_path("packages/" + classfile::dotted(name.substr(0, slash)));
  if (!listing) return std::nullopt;
  const auto modules = listing->read();
  if (!modules) return std::nullopt;

  struct Module {
    std::uint32_t flags, name;
  };
  for (classfile::ByteReader in(modules.value()); !in.at_end() && !in.ran_out();) {
    const auto module = load<Module>(in.take(sizeof(Module)));
    if (auto entry = find_in(string_at(module.name), name)) return entry;
  }
  return std::nullopt;
}

std::optional<Entry> Image::find_in(std::string_view module, std::string_view name) const {
  return at_path(concat(module, "/", name));
}

// The contents lie module by module, and that is the order of the descriptions too.
void Image::list(const Visitor& visit) const {
  std::vector<std::uint32_t> places(places_.begin(), places_.end());
  std::ranges::sort(places);
  for (const std::uint32_t place : places) {
    const Resource resource = resource_at(place);
    const std::string_view module = resource.module;
    const bool is_folder = module.empty() || module == "modules" || module == "packages";
    if (!is_folder) visit(entry_of(resource, place));
  }
}

Result<Bytes> Image::read(const Entry& entry) const {
  const Resource resource = resource_at(entry.place);
  if (resource.offset > file_.size()) return error("it lies past the end of the image");
  const std::uint64_t start = index_.size() + resource.offset;
  if (resource.packed_size == 0) return file_.read(start, resource.size);

  const Bytes packed = BOOST_OUTCOME_TRYX(file_.read(start, resource.packed_size));
  const std::string_view method = string_at(load<Packing>(packed).method_name);
  if (packed.size() < sizeof(Packing) || method != "zip") {
    return error("jlink compressed it by '", method, "', and only 'zip' can be read");
  }
  return inflate(std::span(packed).subspan(sizeof(Packing)), resource.size, Wrapper::kZlib);
}

// A redirect is either the slot itself, negated, or the seed of a second hash that gives it.
std::optional<Entry> Image::at_path(std::string_view path) const {
  if (places_.empty()) return std::nullopt;
  const std::int32_t redirect = redirects_[hash(path, kHashFactor) % places_.size()];
  const std::size_t slot = redirect < 0
                               ? static_cast<std::size_t>(-1 - redirect)
                               : hash(path, static_cast<std::uint32_t>(redirect)) % places_.size();
  if (slot >= places_.size()) return std::nullopt;
  Entry entry = entry_of(resource_at(places_[slot]), places_[slot]);
  return entry.path == path ? std::optional(std::move(entry)) : std::nullopt;
}

Entry Image::entry_of(const Resource& resource, std::uint32_t place) const {
  return {.source = shared_from_this(),
          .path = concat(resource.module, "/", resource.folder, resource.folder.empty() ? "" : "/",
                         resource.base, resource.extension.empty() ? "" : ".", resource.extension),
          .name_start = resource.module.size() + 1,
          .size = resource.size,
          .place = place};
}

// Each field is a byte with its number and length, and then its value. Number zero ends them.
Image::Resource Image::resource_at(std::uint64_t place) const {
  std::array<std::uint64_t, 32> fields{};
  classfile::ByteReader in(resources_);
  in.take(place);
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const unsigned head = in.u1();
    if (head >> 3U == 0) break;
    std::uint64_t& field = fields[head >> 3U];
    for (const std::uint8_t byte : in.take((head & 7U) + 1)) field = field << 8U | byte;
  }
  return {string_at(fields[1]),
          string_at(fields[2]),
          string_at(fields[3]),
          string_at(fields[4]),
          fields[5],
          fields[6],
          fields[7]};
}

std::string_view Image::string_at(std::uint64_t offset) const {
  if (offset >= strings_.size()) return {};
  const std::string_view rest = strings_.substr(offset, 0xFFFF);
  return rest.substr(0, rest.find('\0'));
}

}  // namespace hotprims::classes
