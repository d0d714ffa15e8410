#include "sim/gallery.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "gp/core/error.hpp"
#include "gp/core/text.hpp"
#include "sim/body_file.hpp"
#include "sim/walker_file.hpp"

namespace strider {

Source open_walker(const std::string& path) {
  if (std::error_code unreadable; std::filesystem::exists(path, unreadable) || unreadable)
    return read_source(path, largest_walker_file);
  std::vector<std::string> names;
  for (const auto& [name, text] : gallery()) {
    if (lower_case(path) == lower_case(name) || path == "walkers/" + name + ".txt")
      return {path, std::string(text)};
    names.push_back(name);
  }
  throw InputError(fmt::format("{}: No such file or directory; the bundled walkers are {}", path,
                               join(names, ", ")));
}

Source open_body(const std::string& argument) {
  const auto found = bundled_bodies().find(lower_case(argument));
  if (found == bundled_bodies().end()) return read_source(argument, largest_body_file);
  return {argument, std::string(found->second)};
}

}  // namespace strider
