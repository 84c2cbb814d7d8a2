#include "tools/live/commands.hpp"

#include <unistd.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "native/entry/options.hpp"
#include "tools/live/connection.hpp"
#include "tools/support/output.hpp"

namespace hotprims::live {
namespace {

using native::Reply;
using tools::fail;
using tools::finish;
using Code = Reply::Code;
using Json = nlohmann::ordered_json;

constexpr int kNotOn = 1;
constexpr std::size_t kLongestCommandShown = 100;

std::string line_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string_view state_of(Code code) {
  if (code == Code::kOn) return "on";
  return code == Code::kOff ? "off" : "not bound";
}

int change(const Process& process, std::string options, const Request& request) {
  for (const std::string& more : request.options) options += "," + more;
  // A library that is there may be of a later release, and judges them itself.
  if (const auto parsed = native::parse_options(options); !parsed && !process.has_hotprims) {
    return fail(parsed.error());
  }
  const auto asked = Connection(process).ask("set " + options);
  if (!asked) return fail(asked.error());
  const auto& [code, text] = asked.value();
  if (code == Code::kRefused) return fail(error(text));
  return finish(concat("hotprims is ", state_of(code), " in process ", process.pid,
                       text.empty() ? "" : ": ", text, "\n"),
                code == Code::kUnbound ? kNotOn : 0);
}

// It signals no JVM, and so cannot tell why a library with no mailbox is there.
std::string_view look_at(const Process& process) {
  if (!process.has_hotprims) return state_of(Code::kUnbound);
  const Connection connection(process);
  if (!connection.has_mailbox()) return "loaded";
  const auto reply = connection.ask("state");
  return reply ? state_of(reply.value().code) : "no answer";
}

int list_jvms(bool as_json) {
  std::string text = "     PID  hotprims   command\n";
  Json json = Json::array();
  for (const Process& process : Process::all()) {
    std::string state(look_at(process));
    const std::string command = process.command_line();
    json.push_back({{"pid", process.pid}, {"state", state}, {"command", command}});

    const std::string pid = concat(process.pid);
    state.resize(11, ' ');
    std::size_t end = std::min(command.size(), kLongestCommandShown);
    while (end > 0 && end < command.size() && (command[end] & 0xC0) == 0x80) --end;
    text += concat(std::string(8 - pid.size(), ' '), pid, "  ", state,
                   escaped(command.substr(0, end)), end < command.size() ? "...\n" : "\n");
  }
  return finish(as_json ? line_of(json) : text);
}

int show(const Reply& reply, bool as_json) {
  if (reply.code == Code::kRefused) return fail(error(reply.text));
  if (reply.code != Code::kUnbound) {
    return finish(reply.text + "\n", reply.code == Code::kOn ? 0 : kNotOn);
  }
  const std::string why = "hotprims is not bound: " + reply.text;
  const Json json{{"active", false}, {"notes", Json::array({{{"text", why}}})}};
  return finish(as_json ? line_of(json) : why + "\n", kNotOn);
}

// The first reply only starts the first second.
int watch(const Process& process, const std::string& format, bool as_json) {
  const Connection connection(process);
  const std::string_view between_texts = isatty(STDOUT_FILENO) == 1 ? "\033[H\033[2J" : "\n";
  const std::string_view between = as_json ? "" : between_texts;
  for (bool is_first = true;; is_first = false) {
    const auto reply = connection.ask(format + " new");
    if (!reply) return process.has_ended() ? 0 : fail(reply.error());
    const Code code = reply.value().code;
    if (code != Code::kOn && code != Code::kOff) return show(reply.value(), as_json);
    if (!is_first && finish(concat(between, reply.value().text, "\n")) != 0) {
      return tools::kTrouble;
    }
    sleep(1);
  }
}

}  // namespace

int attach(const Request& request) {
  const auto process = Process::find(request.pid);
  return process ? change(process.value(), "on", request) : fail(process.error());
}

int set(const Request& request) {
  const auto process = Process::find(request.pid);
  if (!process) return fail(process.error());
  if (process.value().has_hotprims) return change(process.value(), "", request);
  return fail(error("process ", request.pid, " has no hotprims. Use hotprims attach"));
}

int status(const Request& request) {
  if (request.pid == 0) return list_jvms(request.json);
  const auto process = Process::find(request.pid);
  if (!process) return fail(process.error());
  if (!process.value().has_hotprims) {
    return show({Code::kUnbound, "it is not loaded. hotprims attach can load it"}, request.json);
  }
  const std::string format = request.json ? "json" : "text";
  if (request.watch) return watch(process.value(), format, request.json);
  const auto reply = Connection(process.value()).ask(format);
  return reply ? show(reply.value(), request.json) : fail(reply.error());
}

}  // namespace hotprims::live
