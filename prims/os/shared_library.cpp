#include "prims/os/shared_library.hpp"

#include <dlfcn.h>
#include <link.h>

namespace hotprims::os {

Result<SharedLibrary> SharedLibrary::load(const std::string& path, int flags) {
  if (void* const handle = dlopen(path.c_str(), flags)) return SharedLibrary(handle);
  const char* const reason = dlerror();
  return reason != nullptr ? error(reason) : error(path, " is not loaded");
}

Result<SharedLibrary> SharedLibrary::loaded(const std::string& name) {
  return load(name, RTLD_LAZY | RTLD_NOLOAD);
}

Result<SharedLibrary> SharedLibrary::containing(const void* address) {
  Dl_info info{};
  if (dladdr(address, &info) == 0) return error("the address is in no library");
  return loaded(info.dli_fname);
}

std::vector<std::string> SharedLibrary::all_paths() {
  std::vector<std::string> paths;
  dl_iterate_phdr(
      [](dl_phdr_info* info, std::size_t /*size*/, void* found) {
        // The program itself and the kernel's vDSO have none.
        if (std::string_view(info->dlpi_name).contains("/")) {
          static_cast<std::vector<std::string>*>(found)->emplace_back(info->dlpi_name);
        }
        return 0;
      },
      &paths);
  return paths;
}

void SharedLibrary::close() const { dlclose(handle_); }

std::string SharedLibrary::path() const {
  link_map* map = nullptr;
  dlinfo(handle_, RTLD_DI_LINKMAP, &map);
  return map->l_name;
}

Result<void*> SharedLibrary::address_of(const char* name) const {
  if (void* const address = dlsym(handle_, name)) return address;
  dlerror();  // Leaves no stale error for the program to find.
  return error(path(), " does not export ", name);
}

}  // namespace hotprims::os
