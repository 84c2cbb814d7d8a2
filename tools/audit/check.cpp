#include "tools/audit/check.hpp"

#include <algorithm>
#include <tuple>

#include "tools/audit/platform_linker.hpp"
#include "tools/audit/vm_natives.hpp"

namespace hotprims::audit {
namespace {

using Answers = std::vector<std::optional<PlatformLinker::Answer>>;

Names wanted_exports(const Inputs& inputs) {
  Names names;
  for (const NativeClass& type : inputs.classes) {
    for (const Method& method : type.natives) {
      names.insert(short_name(type.name, method.name).value_or(""));
      names.insert(long_name(type.name, method.name, method.descriptor).value_or(""));
    }
  }
  return names;
}

// `library` is the one that should have it, if we can tell.
Verdict missing(const NativeClass& type, const Method& method, const LibraryFile* library) {
  const std::string place = library != nullptr ? library->name : "";
  const auto name = name_to_export(type, method);
  if (!name) {
    return {Status::kFinding,
            "unexportable-name",
            place,
            "",
            "a part of its name starts with a digit from 0 to 3, so the VM looks for no export",
            "Rename it, or bind it with RegisterNatives."};
  }
  const bool may_be_hidden = library == nullptr || library->library.is_stripped;
  return {Status::kFinding,
          "missing",
          place,
          "",
          "no library exports or registers it",
          concat("Implement and export ", *name, ", or remove the declaration.",
                 may_be_hidden ? " If it is written already, it may be hidden and stripped: "
                                 "declare it JNIEXPORT."
                               : "")};
}

// Why a method that no library shows a sign of need not be a fault.
std::optional<Verdict> excuse(const NativeClass& type, const Method& method) {
  if (is_bound_by_vm(type.name, method.name)) return Verdict{Status::kLinked, "vm"};
  if (type.uses_jna) {
    return Verdict{Status::kUnknown,
                   "jna",
                   "",
                   "",
                   "the class calls JNA's Native.register, which binds it to a plain C function",
                   "Call it in a test."};
  }
  // The natives under javax are those of other projects.
  if (!is_jdk_class(type.name) || type.name.starts_with("javax/")) return std::nullopt;
  return Verdict{Status::kUnknown,
                 "jdk-unimplemented",
                 "",
                 "",
                 "no library that was given has it, but the JDK declares natives that it calls "
                 "only on other systems, or never",
                 "None, if all of the JDK's libraries were given."};
}

// Why a whole class that no library shows a sign of need not be a fault.
std::optional<Verdict> excuse(const NativeClass& type, const Inputs& inputs) {
  if (const auto system = system_named_by_class(type.name)) {
    return Verdict{Status::kOtherSystem, "other-system", "", "",
                   concat("its class is named for ", *system, ", and no library here serves it")};
  }
  const std::string prefix = short_name(type.name, "").value_or("Java_");
  const auto may_serve = [&prefix](const UnreadFile& file) {
    const auto name = file.jni_names.lower_bound(prefix);
    return file.is_damaged || file.jni_names.contains("JNI_OnLoad") ||
           (name != file.jni_names.end() && name->starts_with(prefix));
  };
  const char* cause = nullptr;
  if (inputs.libraries.empty()) {
    cause = "no ELF library was given or bundled";
  } else if (std::any_of(inputs.unread.begin(), inputs.unread.end(), may_serve)) {
    cause = "no library that was checked serves its class, but one that was not checked may";
  } else {
    return std::nullopt;
  }
  return Verdict{Status::kUnknown, "no-library", "", "", cause, "Name its library with --lib."};
}

class Checker {
 public:
  explicit Checker(const Inputs& inputs)
      : inputs_(inputs),
        wanted_(wanted_exports(inputs)),
        platforms_(group_by_platform(inputs.libraries)) {
    for (const Platform& platform : platforms_) linkers_.emplace_back(platform, inputs, wanted_);
  }

  Report run() && {
    report_.classes = inputs_.superclasses.size();
    for (const NativeClass& type : inputs_.classes) check_class(type);
    add_library_items();
    add_files();
    return std::move(report_);
  }

 private:
  void add(const NativeClass& type, const Method& method, std::string platform, Verdict verdict) {
    report_.items.push_back(
        {type.name, method.name, method.descriptor, std::move(platform), std::move(verdict)});
  }

  // A platform answers for a class if it has something for it, or has its own build of a library
  // that does so elsewhere. A fat jar's libraries need not all cover the same platforms.
  void check_class(const NativeClass& type) {
    report_.native_methods += type.natives.size();
    std::vector<Answers> answers(linkers_.size());
    Names families;
    for (std::size_t i = 0; i < linkers_.size(); ++i) {
      for (const Method& method : type.natives) {
        const auto& answer = answers[i].emplace_back(linkers_[i].link(type, method));
        if (answer) families.insert(answer->library->claim.family);
      }
    }
    if (families.empty()) return check_unserved_class(type);

    for (std::size_t i = 0; i < linkers_.size(); ++i) {
      const auto& libraries = platforms_[i].libraries;
      const auto served = std::find_if(answers[i].begin(), answers[i].end(),
                                       [](const auto& answer) { return answer.has_value(); });
      const auto kin = std::find_if(libraries.begin(), libraries.end(), [&](const auto& library) {
        return families.contains(library.claim.family);
      });
      if (served != answers[i].end()) {
        add_answers(type, platforms_[i], answers[i], *(*served)->library);
      } else if (kin != libraries.end() && !system_named_by_class(type.name)) {
        add_answers(type, platforms_[i], answers[i], *kin);
      }
    }
  }

  void add_answers(const NativeClass& type, const Platform& platform, const Answers& answers,
                   const PlacedLibrary& library) {
    for (std::size_t i = 0; i < answers.size(); ++i) {
      const Method& method = type.natives[i];
      std::optional<Verdict> verdict;
      if (!answers[i] || answers[i]->verdict.status == Status::kUnknown) {
        verdict = excuse(type, method);
      }
      if (!verdict) {
        verdict = answers[i] ? answers[i]->verdict : missing(type, method, library.file);
      }
      add(type, method, platform.name, std::move(*verdict));
    }
  }

  void check_unserved_class(const NativeClass& type) {
    const std::optional<Verdict> for_class = excuse(type, inputs_);
    const LibraryFile* const only =
        inputs_.libraries.size() == 1 ? inputs_.libraries.data() : nullptr;
    for (const Method& method : type.natives) {
      std::optional<Verdict> verdict = excuse(type, method);
      const bool is_settled = type.uses_jna || (verdict && verdict->status == Status::kLinked);
      if (for_class && !is_settled) verdict = for_class;
      add(type, method, "", verdict ? std::move(*verdict) : missing(type, method, only));
    }
  }

  // A fault that a method's verdict tells of already is not told again.
  void add_library_items() {
    std::set<std::tuple<std::string, std::string, std::string>> told;
    for (const Item& item : report_.items) {
      if (item.verdict.status == Status::kLinked) continue;
      told.emplace(item.platform, item.verdict.library, item.verdict.cause);
    }
    std::set<std::tuple<std::string, std::string, std::string, std::string, std::string_view>> seen;
    for (const PlatformLinker& linker : linkers_) {
      for (Item& item : linker.library_items()) {
        const Verdict& verdict = item.verdict;
        if (told.contains({item.platform, verdict.library, verdict.cause})) continue;
        if (seen.emplace(verdict.library, item.class_name, item.method, item.descriptor,
                         verdict.kind)
                .second) {
          report_.items.push_back(std::move(item));
        }
      }
    }
  }

  void add_files() {
    for (const Platform& platform : platforms_) {
      auto& listed = report_.platforms.emplace_back(Report::Platform{platform.name, {}});
      for (const PlacedLibrary& library : platform.libraries) {
        listed.libraries.push_back(library.file->name);
      }
    }
    for (const LibraryFile& file : inputs_.libraries) {
      for (const std::string& symbol : file.library.exports) {
        if (!wanted_.contains(symbol)) report_.unused_exports.push_back({file.name, symbol});
      }
    }
    for (const UnreadFile& file : inputs_.unread) {
      if (!file.is_damaged) {
        report_.not_checked.push_back(file);
        continue;
      }
      report_.items.push_back(
          Item::of_library({Status::kFinding, "damaged-library", file.name, "", file.reason,
                            "Copy it into the jar again, as a binary file. Resource filtering "
                            "damages libraries."}));
    }
  }

  const Inputs& inputs_;
  const Names wanted_;
  const std::vector<Platform> platforms_;
  std::vector<PlatformLinker> linkers_;
  Report report_;
};

}  // namespace

Report check(const Inputs& inputs) { return Checker(inputs).run(); }

}  // namespace hotprims::audit
