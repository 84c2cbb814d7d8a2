#include "tools/audit/report.hpp"

#include <algorithm>
#include <map>

#include "tools/support/text.hpp"

namespace hotprims::audit {
namespace {

std::string line(std::string_view text) { return tools::printable(text) + "\n"; }

std::string subject_of(const Item& item) {
  if (item.method.empty()) return item.verdict.library;
  return concat(item.class_name, item.class_name.empty() ? "" : ".", item.method, item.descriptor);
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  return concat(count, " ", count == 1 ? one : many);
}

// Methods of which there is the same to say are listed together.
std::string describe(const Report& report, Status status, std::string_view heading) {
  std::vector<std::pair<std::string, std::string>> groups;
  std::map<std::string, std::size_t> places;
  for (const Item& item : report.items) {
    const Verdict& verdict = item.verdict;
    if (verdict.status != status) continue;
    std::string body;
    if (!item.platform.empty()) body += line(concat("  platform: ", item.platform));
    if (!verdict.library.empty() && !item.method.empty()) {
      body += line(concat("  library:  ", verdict.library));
    }
    body += line(concat("  cause:    ", verdict.cause));
    if (!verdict.fix.empty()) body += line(concat("  fix:      ", verdict.fix));
    const auto [place, is_new] = places.emplace(body, groups.size());
    if (is_new) groups.emplace_back("", body);
    groups[place->second].first +=
        line(concat(heading, " [", verdict.kind, "] ", subject_of(item)));
  }
  std::string text;
  for (const auto& [subjects, body] : groups) text += concat(subjects, body, "\n");
  return text;
}

std::string list_linked(const Report& report) {
  std::string text;
  for (const Item& item : report.items) {
    if (item.verdict.status != Status::kLinked) continue;
    text += line(concat("linked [", item.verdict.kind, "] ", subject_of(item),
                        item.verdict.library.empty() ? "" : " in ", item.verdict.library));
  }
  return text.empty() ? text : text + "\n";
}

std::string list_files(const Report& report) {
  std::string text;
  std::string_view library;
  for (const UnusedExport& unused : report.unused_exports) {
    if (unused.library != library) text += line(concat("unused exports of ", unused.library, ":"));
    library = unused.library;
    text += line(concat("  ", unused.symbol));
  }
  for (const UnreadFile& file : report.not_checked) {
    text += line(concat("not checked: ", file.name, ": ", file.reason));
  }
  return text.empty() ? text : text + "\n";
}

std::string summarise(const Report& report) {
  std::map<std::string_view, std::size_t> linked;
  for (const Item& item : report.items) {
    if (item.verdict.status == Status::kLinked) ++linked[item.platform];
  }
  std::string text;
  for (const Report::Platform& platform : report.platforms) {
    text +=
        line(concat(platform.name, ": ", counted(linked[platform.name], "method", "methods"),
                    " linked, with ", counted(platform.libraries.size(), "library", "libraries")));
  }
  if (!report.platforms.empty()) {
    text += line(concat("loading on ", report.target, ": ",
                        counted(report.for_target.size(), "library", "libraries"), " checked"));
  }
  const std::size_t elsewhere = report.count(Status::kOtherSystem);
  return concat(text, counted(report.classes, "class", "classes"), ", ",
                counted(report.native_methods, "native method", "native methods"),
                elsewhere == 0 ? "" : concat(" (", elsewhere, " for other systems)"), ": ",
                counted(report.count(Status::kFinding), "finding", "findings"), ", ",
                report.count(Status::kUnknown), " unknown\n");
}

}  // namespace

std::size_t Report::count(Status status) const {
  return static_cast<std::size_t>(std::count_if(
      items.begin(), items.end(), [=](const Item& item) { return item.verdict.status == status; }));
}

int Report::exit_status() const {
  if (count(Status::kFinding) > 0) return 1;
  return count(Status::kUnknown) > 0 ? 3 : 0;
}

std::string to_text(const Report& report, bool is_verbose) {
  return concat(is_verbose ? list_linked(report) : "",
                is_verbose ? describe(report, Status::kOtherSystem, "skipped") : "",
                list_files(report), describe(report, Status::kUnknown, "unknown"),
                describe(report, Status::kFinding, "FINDING"), summarise(report));
}

}  // namespace hotprims::audit
