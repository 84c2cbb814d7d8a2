#include <nlohmann/json.hpp>

#include "tools/audit/report.hpp"
#include "tools/support/text.hpp"

namespace hotprims::audit {
namespace {

using Json = nlohmann::ordered_json;

Json text_or_null(std::string_view text) {
  return text.empty() ? Json() : Json(tools::readable(text));
}

const char* name_of(Status status) {
  constexpr std::array kNames{"linked", "finding", "unknown", "skipped"};
  return kNames[static_cast<std::size_t>(status)];
}

Json record(std::initializer_list<std::pair<const char*, std::string_view>> fields) {
  Json object;
  for (const auto& [key, text] : fields) object[key] = text_or_null(text);
  return object;
}

}  // namespace

std::string to_json(const Report& report) {
  Json json;
  json["version"] = 1;
  json["exit_status"] = report.exit_status();
  Json& summary = json["summary"];
  summary["classes"] = report.classes;
  summary["native_methods"] = report.native_methods;
  summary["linked"] = report.count(Status::kLinked);
  summary["findings"] = report.count(Status::kFinding);
  summary["unknown"] = report.count(Status::kUnknown);
  summary["skipped"] = report.count(Status::kOtherSystem);
  json["target"] = {{"name", tools::readable(report.target)}, {"libraries", Json::array()}};
  for (const std::string& name : report.for_target) {
    json["target"]["libraries"].push_back(tools::readable(name));
  }
  for (const char* const key : {"platforms", "results", "unused_exports", "not_checked"}) {
    json[key] = Json::array();
  }

  for (const Report::Platform& platform : report.platforms) {
    Json entry = record({{"name", platform.name}});
    for (const std::string& name : platform.libraries) {
      entry["libraries"].push_back(tools::readable(name));
    }
    json["platforms"].push_back(std::move(entry));
  }
  for (const auto& [class_name, method, descriptor, platform, verdict] : report.items) {
    json["results"].push_back(record({{"status", name_of(verdict.status)},
                                      {"kind", verdict.kind},
                                      {"class", class_name},
                                      {"method", method},
                                      {"descriptor", descriptor},
                                      {"platform", platform},
                                      {"library", verdict.library},
                                      {"symbol", verdict.symbol},
                                      {"cause", verdict.cause},
                                      {"fix", verdict.fix}}));
  }
  for (const auto& [library, symbol] : report.unused_exports) {
    json["unused_exports"].push_back(record({{"library", library}, {"symbol", symbol}}));
  }
  for (const UnreadFile& file : report.not_checked) {
    json["not_checked"].push_back(record({{"library", file.name}, {"reason", file.reason}}));
  }
  return json.dump(2, ' ', true, Json::error_handler_t::replace) + "\n";
}

}  // namespace hotprims::audit
