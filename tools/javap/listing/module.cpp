#include "tools/javap/listing/page.hpp"

// The attributes of module-info.class.
namespace hotprims::javap {
namespace {

using classfile::Module;

struct Flag {
  std::uint16_t mask;
  std::string_view name;
};

constexpr Flag kOpen{0x0020, "ACC_OPEN"};
constexpr Flag kTransitive{0x0020, "ACC_TRANSITIVE"};
constexpr Flag kStaticPhase{0x0040, "ACC_STATIC_PHASE"};
constexpr Flag kSynthetic{0x1000, "ACC_SYNTHETIC"};
constexpr Flag kMandated{0x8000, "ACC_MANDATED"};

void put_flags(Lines& out, std::uint16_t flags, std::initializer_list<Flag> known) {
  for (const auto& [mask, name] : known) {
    if ((flags & mask) != 0) out << ' ' << name;
  }
}

// Ends a directive, with a line for each of the modules or classes after `word`.
void put_targets(Page& page, std::string_view word, const std::vector<Index>& targets) {
  const Lines::Indent indent(page.out);
  for (const Index target : targets) {
    page.out << std::exchange(word, ",") << '\n';
    if (page.pool[target].tag == Tag::kClass) {
      put_dotted(page, target);
    } else {
      page.out << page.pool.text(target);
    }
  }
  page.out << ";\n";
}

void put_package_directives(Page& page, std::string_view word,
                            const std::vector<Module::Package>& packages) {
  for (const Module::Package& package : packages) {
    page.out << word << ' ';
    put_dotted(page, package.name);
    put_targets(page, " to", package.to);
  }
}

void put_flagged(Page& page, Index name, std::uint16_t flags, std::initializer_list<Flag> known) {
  page.out << '#' << name << ',' << Hex{flags} << kComment;
  put_value(page, name);
  put_flags(page.out, flags, known);
}

void put_reference(Page& page, const Module::Reference& reference,
                   std::initializer_list<Flag> known) {
  put_flagged(page, reference.name, reference.flags, known);
  page.out << '\n';
  put_index_line(page, reference.version);
}

void put_package(Page& page, const Module::Package& package) {
  put_flagged(page, package.name, package.flags, {kMandated, kSynthetic});
  if (!package.to.empty()) page.out << " to ... " << package.to.size();
  page.out << '\n';
  const Lines::Indent indent(page.out);
  for (const Index module : package.to) put_index_line(page, module, "... to ");
}

void put_service(Page& page, const Module::Service& service) {
  page.out << '#' << service.type << kComment;
  put_value(page, service.type);
  page.out << " with ... " << service.providers.size() << '\n';
  const Lines::Indent indent(page.out);
  for (const Index provider : service.providers) put_index_line(page, provider, "... with ");
}

template <typename Item, typename Put>
void put_section(Page& page, std::string_view title, const std::vector<Item>& items, Put put) {
  page.out << items.size() << kComment << title << '\n';
  const Lines::Indent indent(page.out);
  for (const Item& item : items) put(page, item);
}

}  // namespace

void put_directives(Page& page, const Module& module) {
  Lines& out = page.out;
  for (const Module::Reference& required : module.required) {
    out << "requires ";
    if ((required.flags & kStaticPhase.mask) != 0) out << "static ";
    if ((required.flags & kTransitive.mask) != 0) out << "transitive ";
    out << page.pool.text(required.name) << ";\n";
  }
  put_package_directives(page, "exports", module.exports);
  put_package_directives(page, "opens", module.opens);
  for (const Index service : module.uses) {
    out << "uses ";
    put_dotted(page, service);
    out << ";\n";
  }
  for (const Module::Service& service : module.provides) {
    out << "provides  ";
    put_dotted(page, service.type);
    put_targets(page, " with", service.providers);
  }
}

void put_module(Page& page, const Module& module) {
  put_reference(page, module.self, {kOpen, kMandated, kSynthetic});
  put_section(page, "requires", module.required, [](Page& to, const Module::Reference& required) {
    put_reference(to, required, {kTransitive, kStaticPhase, kSynthetic, kMandated});
  });
  put_section(page, "exports", module.exports, put_package);
  put_section(page, "opens", module.opens, put_package);
  put_section(page, "uses", module.uses, [](Page& to, Index type) { put_index_line(to, type); });
  put_section(page, "provides", module.provides, put_service);
}

void put_module_hashes(Page& page, const classfile::ModuleHashes& hashes) {
  Lines& out = page.out;
  out << "algorithm: #" << hashes.algorithm << kComment << page.pool.text(hashes.algorithm) << '\n';
  out << hashes.hashes.size() << kComment << "hashes\n";
  for (const auto& [module, bytes] : hashes.hashes) {
    out << '#' << module << kComment << page.pool.text(module) << '\n';
    out << "hash_length: " << bytes.size() << "\nhash: [";
    for (const std::uint8_t byte : bytes) out << Hex{byte, 2};
    out << "]\n";
  }
}

void put_module_packages(Page& page, const std::vector<Index>& packages) {
  for (const Index package : packages) {
    page.out << '#' << package << kComment;
    put_dotted(page, package);
    page.out << '\n';
  }
}

void put_module_resolution(Page& page, std::uint16_t flags) {
  page.out << Hex{flags} << kComment;
  put_flags(page.out, flags,
            {{1, "DO_NOT_RESOLVE_BY_DEFAULT"},
             {2, "WARN_DEPRECATED"},
             {4, "WARN_DEPRECATED_FOR_REMOVAL"},
             {8, "WARN_INCUBATING"}});
  page.out << '\n';
}

void put_module_target(Page& page, Index platform) {
  page.out << "target_platform: #" << platform << kComment << page.pool.text(platform) << '\n';
}

}  // namespace hotprims::javap
