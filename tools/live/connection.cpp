#include "tools/live/connection.hpp"

#include "prims/os/mailbox.hpp"
#include "tools/live/attach_mechanism.hpp"

namespace hotprims::live {

using native::Reply;

Connection::Connection(const Process& process) : process_(process) {
  const auto thread =
      process.has_hotprims ? process.thread_named(os::kMailboxThread) : std::nullopt;
  if (!thread) return;
  for (const auto& descriptor : entries_of(*thread / "fd")) {
    std::error_code ignored;
    const std::string file = std::filesystem::read_symlink(descriptor, ignored);
    if (file == concat("/memfd:", os::kMailboxFile, " (deleted)")) mailbox_ = descriptor;
  }
}

Result<Reply> Connection::ask(std::string_view request) const {
  auto reply = try_to_ask(request);
  if (!reply) return error("cannot reach process ", process_.pid, ": ", reply.error().message);
  return reply;
}

Result<Reply> Connection::try_to_ask(std::string_view request) const {
  if (process_.is_stopped()) return error("it is stopped");
  if (mailbox_) {
    Reply reply = Reply::decode(BOOST_OUTCOME_TRYX(os::ask_mailbox(*mailbox_, request, 10s)));
    if (reply.code != Reply::Code::kNeedsVm) return reply;
  }
  return Reply::decode(BOOST_OUTCOME_TRYX(ask_by_attaching(process_, request)));
}

}  // namespace hotprims::live
