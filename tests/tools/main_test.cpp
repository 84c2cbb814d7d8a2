// The `hotprims` command itself, and what its subcommands share.

#include <csignal>
#include <fstream>
#include <thread>

#include "prims/base/time.hpp"
#include "tests/support/workshop.hpp"
#include "tools/support/scratch_folder.hpp"

namespace hotprims::testing {
namespace {

using End = launcher::ChildOutcome::End;

TEST(Tool, HasHelpForEachSubcommandAndExitsWithTwoForBadUsage) {
  for (const char* const command : {"audit", "doctor", "tables"}) {
    const auto help = run_tool({command, "--help"});
    EXPECT_TRUE(help.succeeded());
    EXPECT_HAS(help.out, concat("Usage: hotprims ", command));
    EXPECT_HAS(run_tool({"--help"}).out, command);
  }
  EXPECT_HAS(run_tool({"javap", "-p", "java.lang.Object"}).out, "public native int hashCode();");
  EXPECT_TRUE(run_tool({"--version"}).out.starts_with("hotprims 0."));
  for (const Words& bad :
       {Words{}, {"nonsense"}, {"tables", "--generate"}, {"tables", "-cp", "."}}) {
    const auto tool = run_tool(bad);
    EXPECT_EQ(tool.code, 2);
    EXPECT_EQ(tool.out, "");
    EXPECT_NE(tool.err, "");
  }
}

TEST(Child, IsHeardOutHoweverItEnds) {
  const auto plain =
      run({"sh", "-c", "echo $A$HOME; head -c 300000 /dev/zero >&2; exit 3"}, {"A=a", "HOME"});
  EXPECT_EQ(plain.out, "a\n");
  EXPECT_EQ(plain.err.size(), 300'000U);
  EXPECT_EQ(plain.describe_end(), "exited with status 3");
  EXPECT_EQ(run({"no such program"}).code, 127);
  EXPECT_TRUE(run({"sh", "-c", "sleep 1000 &"}).succeeded());

  const auto killed = launcher::run_forked([] { return std::raise(SIGTERM); }, 60s).value();
  EXPECT_EQ(killed.end, End::kSignalled);
  EXPECT_EQ(killed.code, SIGTERM);
  EXPECT_EQ(launcher::run_child({{"sleep", "1000"}, {}, 50ms}).value().end, End::kTimedOut);
}

TEST(ScratchFolder, GoesHoweverItsUserEnds) {
  for (const int signal : {0, SIGTERM, SIGKILL}) {
    const TempFolder parent;
    const auto use = [signal](const std::filesystem::path& folder) {
      std::ofstream(folder / "file") << "text";
      return exists(folder / "file") ? kill(0, signal) : 1;  // the whole group, as Ctrl-C does
    };
    const auto user = [&] {
      setenv("TMPDIR", parent.path().c_str(), 1);
      return tools::with_scratch_folder(use).value();
    };
    EXPECT_EQ(launcher::run_forked(user, 60s).value().code, signal);
    for (int tries = 0; tries < 2000 && !std::filesystem::is_empty(parent.path()); ++tries) {
      std::this_thread::sleep_for(10ms);
    }
    EXPECT_TRUE(std::filesystem::is_empty(parent.path())) << signal;
  }
}

}  // namespace
}  // namespace hotprims::testing
