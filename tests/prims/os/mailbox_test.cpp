#include "prims/os/mailbox.hpp"

#include <atomic>
#include <filesystem>
#include <thread>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace hotprims::os {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

std::atomic<bool> is_held{false};
std::atomic<int> requests{0};

std::string echo(std::string_view request) {
  ++requests;
  while (is_held) std::this_thread::yield();
  return concat("re: ", request);
}

std::string find_mailbox() {
  std::error_code gone;
  for (const auto& thread : fs::directory_iterator("/proc/self/task")) {
    for (const auto& file : fs::directory_iterator(thread.path() / "fd", gone)) {
      if (fs::read_symlink(file, gone).native().contains(kMailboxFile)) return file.path();
    }
  }
  return "";
}

std::string ask(std::string_view request, Nanos patience = 60s) {
  static const std::string path = [] {
    serve_mailbox(&echo);
    while (!ask_mailbox(find_mailbox(), "", 1s)) std::this_thread::yield();
    return find_mailbox();
  }();
  const auto reply = ask_mailbox(path, request, patience);
  return reply ? reply.value() : reply.error().message;
}

TEST(Mailbox, GivesEachOfManyAskersItsOwnReply) {
  ask("");
  std::vector<std::jthread> askers;
  for (const char letter : {'a', 'b', 'c'}) {
    askers.emplace_back([letter] {
      for (std::size_t size = 1; size < 200'000; size *= 2) {
        const std::string request(size, letter);
        ASSERT_EQ(ask(request), "re: " + request);
      }
    });
  }
}

TEST(Mailbox, AnAskerThatGivesUpLeavesNeitherItsRequestNorItsReply) {
  ask("");
  const int before = requests;
  is_held = true;
  while (requests == before) EXPECT_THAT(ask("slow", 20ms), HasSubstr("not answer"));
  EXPECT_THAT(ask("never taken", 20ms), HasSubstr("nothing has changed"));
  is_held = false;
  EXPECT_EQ(ask("next"), "re: next");
  EXPECT_EQ(requests, before + 2);
}

TEST(Mailbox, RefusesARequestThatDoesNotFit) {
  EXPECT_EQ(ask(std::string(2 << 20, 'x')), "the request is longer than 1 MB");
}

}  // namespace
}  // namespace hotprims::os
