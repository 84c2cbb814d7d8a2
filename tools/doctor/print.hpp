#pragma once

#include <optional>
#include <string>
#include <vector>

#include "launcher/jdk/jdk.hpp"
#include "tools/doctor/machine.hpp"
#include "tools/doctor/pacing.hpp"

namespace hotprims::doctor {

struct Diagnosis {
  launcher::Jdk jdk;
  std::optional<launcher::Jdk> other_on_path;  // if JAVA_HOME and PATH disagree
  std::string options;
  Measurement measured;
  std::vector<Check> checks;
};

std::string as_text(const Diagnosis& diagnosis);
std::string as_json(const Diagnosis& diagnosis);

}  // namespace hotprims::doctor
