#pragma once

#include <map>
#include <string>
#include <string_view>

#include "gp/core/source.hpp"

namespace strider {

/// The texts of the walkers that come with strider, by name.
std::map<std::string, std::string_view> gallery();

/// Reads a walker file. Where there is no such file, `NAME` and `walkers/NAME.txt` mean a walker of
/// the gallery. `NAME.txt` does not, since that is more likely a user's own file, mislaid.
Source open_walker(const std::string& path);

/// The same for bodies.
const std::map<std::string, std::string_view>& bundled_bodies();

/// A bundled body by its name, or else a body file.
Source open_body(const std::string& argument);

}  // namespace strider
