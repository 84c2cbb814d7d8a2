// The few pieces of the C++ run time that libhotprims.so needs. Those in libstdc++ can throw, and
// so bring in its exception support, which allocates a reserve at load. Ours cannot throw into the
// VM. Like HotSpot, we end the process if malloc fails.

#include <unistd.h>

#include <cstdlib>
#include <new>
#include <string>
#include <string_view>
#include <tuple>

namespace {

[[noreturn]] void fail() {
  constexpr std::string_view kMessage = "hotprims: out of memory, or a broken invariant\n";
  std::ignore = write(STDERR_FILENO, kMessage.data(), kMessage.size());
  std::abort();
}

}  // namespace

void* operator new(std::size_t size) {
  void* const memory = std::malloc(size == 0 ? 1 : size);
  if (memory == nullptr) fail();
  return memory;
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

// A part of std::string is otherwise taken from the library.
template class std::basic_string<char>;

// NOLINTBEGIN: these names and types are libstdc++'s
namespace std {

// Weak, in case another version of libstdc++ needs its own for some other reason.
[[gnu::weak]] void __throw_bad_alloc() { fail(); }
[[gnu::weak]] void __throw_bad_array_new_length() { fail(); }
[[gnu::weak]] void __throw_length_error(const char* /*what*/) { fail(); }
[[gnu::weak]] void __throw_logic_error(const char* /*what*/) { fail(); }
[[gnu::weak]] void __throw_out_of_range_fmt(const char* /*format*/, ...) { fail(); }
[[gnu::weak]] void __throw_system_error(int /*code*/) { fail(); }

}  // namespace std
// NOLINTEND
