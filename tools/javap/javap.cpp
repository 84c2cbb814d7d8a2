#include "tools/javap/javap.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "tools/classes/open.hpp"
#include "tools/classfile/checks.hpp"
#include "tools/classfile/modified_utf8.hpp"
#include "tools/javap/arguments.hpp"
#include "tools/javap/console.hpp"
#include "tools/javap/finder.hpp"
#include "tools/support/in_order.hpp"
#include "tools/support/text.hpp"

namespace hotprims::javap {
namespace {

using tools::InOrder;

constexpr int kFailed = 1;
constexpr int kBadOptions = 2;

// What one class comes to.
struct Outcome {
  std::size_t argument = 0;  // the one that led to it
  std::string complaint{};
  std::string text{};
  bool has_failed = false;
};

Outcome failure(std::size_t argument, const Error& why) {
  return {.argument = argument,
          .complaint = "Error: " + tools::printable(why.message),
          .has_failed = true};
}

bool is_same_class(std::string_view a, std::string_view b) {
  const auto plain = [](char c) { return c == '/' || c == '$' ? '.' : c; };
  return std::ranges::equal(a, b, [&](char x, char y) { return plain(x) == plain(y); });
}

// A mistyped class name must not list a folder that happens to be so called.
bool names_many(std::string_view path) {
  std::error_code ignored;
  const auto status = std::filesystem::status(path, ignored);
  if (is_directory(status)) {
    return path.contains('/') || path == "." || path == "..";
  }
  return is_regular_file(status) &&
         (classes::is_archive_name(path) || path.ends_with(".zip") || path.ends_with("modules"));
}

class Session {
 public:
  Session(const Request& request, Finder finder, Console& console)
      : request_(request), finder_(std::move(finder)), console_(console) {}

  // As in javap, the status is that of the last argument alone.
  int run() {
    bool has_failed = false;
    {
      InOrder<Outcome> jobs([&](const Outcome& outcome) {
        if (!outcome.complaint.empty()) console_.complain(outcome.complaint);
        console_.print(outcome.text);
        if (outcome.has_failed && outcome.argument + 1 == request_.classes.size()) {
          has_failed = true;
        }
      });
      for (std::size_t i = 0; i < request_.classes.size() && !console_.has_failed(); ++i) {
        if (const auto added = add_argument(i, jobs); !added) add_failure(i, added.error(), jobs);
      }
    }
    return has_failed ? kFailed : 0;
  }

 private:
  Result<void> add_argument(std::size_t argument, InOrder<Outcome>& jobs) {
    const std::string_view name = request_.classes[argument];
    if (auto found = BOOST_OUTCOME_TRYX(finder_.find(name))) {
      const std::string_view expected = name.ends_with(".class") ? "" : name;
      jobs.add([=, this, one = *std::move(found)] { return list(argument, one, expected); });
      return success();
    }
    if (names_many(name)) {
      return add_all(argument, *BOOST_OUTCOME_TRYX(classes::open(std::string(name))), jobs);
    }
    const auto& no_jdk = finder_.jdk_failure();
    return error("class not found: ", name, no_jdk ? concat(" (", no_jdk->message, ")") : "");
  }

  Result<void> add_all(std::size_t argument, const classes::Source& source,
                       InOrder<Outcome>& jobs) {
    bool has_any = false;
    classes::walk(source, [&](Result<classes::Entry> entry) {
      if (entry && !is_wanted(entry.value())) return;
      has_any = true;
      if (!entry) return add_failure(argument, entry.error(), jobs);
      jobs.add(
          [=, this, one = Found{std::move(entry).value()}] { return list(argument, one, ""); });
    });
    if (!has_any) return error("there are no classes in ", source.location());
    return success();
  }

  // With --multi-release, only the version of each class that such a JDK would load.
  [[nodiscard]] bool is_wanted(const classes::Entry& entry) const {
    if (!entry.is_class() || console_.has_failed()) return false;
    const int release = request_.places.release;
    if (release == 0 || entry.source->kind() != classes::Source::Kind::kArchive) return true;
    const auto chosen = entry.source->find(entry.name(), release);
    return entry.release == (chosen ? chosen->release : 0);
  }

  static void add_failure(std::size_t argument, const Error& why, InOrder<Outcome>& jobs) {
    jobs.add([=] { return failure(argument, why); });
  }

  // This runs on any thread.
  [[nodiscard]] Outcome list(std::size_t argument, const Found& found,
                             std::string_view expected_name) const {
    const auto bytes = found.entry.read();
    if (!bytes) return failure(argument, bytes.error());
    const std::string file_name = found.entry.display_name();
    const auto file = classfile::read_checked(bytes.value());
    if (!file) return failure(argument, error(file_name, ": ", file.error().message));

    Listing listing = list_class(file.value(), classfile::from_utf8(file_name), request_.style);
    if (request_.style.system_info) listing.text.insert(0, system_info(found, bytes.value()));
    Outcome outcome{.argument = argument,
                    .text = console_.encode(std::move(listing.text)),
                    .has_failed = listing.has_errors};
    if (!expected_name.empty() &&
        !is_same_class(classfile::to_utf8(file.value().name()), expected_name)) {
      outcome.complaint = concat("Warning: File ", file_name_of(found.entry),
                                 " does not contain class ", expected_name);
    }
    return outcome;
  }

  const Request& request_;
  Finder finder_;
  Console& console_;
};

int run_request(const Request& request, Console& console) {
  if (request.warning) console.complain("Warning: " + *request.warning);
  if (request.help) console.print(help_text());
  if (request.version) console.print("25\n");
  if (request.classes.empty()) {
    if (request.help || request.version) return 0;
    console.complain("Error: no classes specified");
    return kBadOptions;
  }
  auto finder = Finder::create(request.places);
  if (!finder) {
    console.complain("Error: " + finder.error().message);
    return kFailed;
  }
  return Session(request, std::move(finder).value(), console).run();
}

}  // namespace

int run(std::span<const std::string_view> arguments) {
  // Otherwise glibc looks at that file again for each entry whose time we convert.
  setenv("TZ", ":/etc/localtime", 0);

  Console console;
  const auto request = parse_arguments(arguments);
  int status = kBadOptions;
  if (request) {
    status = run_request(request.value(), console);
  } else {
    console.complain("Error: " + request.error().message);
    if (request.error().suggests_help) {
      console.print(
          "Usage: javap <options> <classes>\nuse --help for a list of possible options\n");
    }
  }
  if (const auto flushed = console.flush(); !flushed) {
    console.complain("Error: " + flushed.error().message);
    return kFailed;
  }
  return status;
}

}  // namespace hotprims::javap
