#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hotprims::javap {

// Escapes what java.net.URI does in a path. That leaves all but ASCII as it is.
std::string percent_encoded(std::string_view path);
std::string percent_decoded(std::string_view text);

// The path of "file:a", "file:/a", "file:///a" or "file://localhost/a".
std::optional<std::string> path_of_file_url(std::string_view url);

}  // namespace hotprims::javap
