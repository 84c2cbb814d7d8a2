// The JDK waits for descriptors in natives whose names and signatures differ by release, or on JDK
// 8 and 11 in plain C functions. Netty registers its natives under names that shading changes. What
// they all call is the same, and to stand in there leaves errors and retries to their own code.

#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

#include "native/tables/tables.hpp"
#include "prims/base/text.hpp"
#include "prims/jvm/io_calls.hpp"

namespace hotprims::native {
namespace {

using namespace prims;  // NOLINT(google-build-using-namespace): the rows are the whole file

constexpr ImportRow kEpollWait = import_row<&Libc_epoll_wait>("epoll_wait");
constexpr ImportRow kPoll = import_row<&Libc_poll>("poll");
constexpr ImportRow kWrite =
    import_row<&Libc_write<&write, ssize_t, int, const void*, size_t>>("write");
constexpr ImportRow kWritev =
    import_row<&Libc_write<&writev, ssize_t, int, const iovec*, int>>("writev");
constexpr ImportRow kSend =
    import_row<&Libc_write<&send, ssize_t, int, const void*, size_t, int>>("send");
constexpr ImportRow kSendto = import_row<
    &Libc_write<&sendto, ssize_t, int, const void*, size_t, int, const sockaddr*, socklen_t>>(
    "sendto");
constexpr ImportRow kSendmsg =
    import_row<&Libc_write<&sendmsg, ssize_t, int, const msghdr*, int>>("sendmsg");

constexpr std::array kNioRows{kEpollWait, kPoll, kWrite, kWritev, kSend, kSendto};
constexpr std::array kNetRows{kPoll};
constexpr std::array kNettyRows{
    kEpollWait,
    import_row<&Libc_epoll_pwait2, &libc_epoll_pwait2>("epoll_pwait2"),
    import_row<&Libc_write<&eventfd_write, int, int, eventfd_t>>("eventfd_write"),
    kWrite,
    kWritev,
    kSend,
    kSendto,
    kSendmsg,
};

// Another library may have the name, and one that depends on the JDK's gives its functions too.
bool is(const os::SharedLibrary& library, std::string_view file, const char* function) {
  return library.path().ends_with(file) && library.symbol<void>(function);
}

bool is_nio(const os::SharedLibrary& library) {
  return is(library, "/libnio.so", "Java_sun_nio_ch_Net_poll");
}

bool is_net(const os::SharedLibrary& library) {
  return is(library, "/libnet.so", "Java_java_net_InetAddress_init");
}

// Shading changes the start of the library's name, and unpacking its end.
bool is_netty(const os::SharedLibrary& library) {
  return library.path().contains("netty_transport_native_epoll");
}

}  // namespace

constexpr ImportTable kNioImports{&is_nio, kNioRows};
constexpr ImportTable kNetImports{&is_net, kNetRows};
constexpr ImportTable kNettyImports{&is_netty, kNettyRows};

}  // namespace hotprims::native
