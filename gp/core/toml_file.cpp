#include "gp/core/toml_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "gp/core/error.hpp"
#include "gp/core/text.hpp"

namespace strider {

toml::table TomlFile::parse(std::string_view text) const {
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    fail(error.source(), error.description());
  }
}

std::string TomlFile::place(const toml::source_region& where) const {
  return fmt::format("{}:{}:{}", name_, where.begin.line, where.begin.column);
}

void TomlFile::fail(const toml::source_region& where, std::string_view cause) const {
  throw InputError(fmt::format("{}: {}", place(where), cause));
}

void TomlFile::allow_only(const toml::table& table, const std::vector<std::string>& keys) const {
  for (const auto& [key, value] : table) {
    if (std::ranges::contains(keys, key.str())) continue;
    fail(key.source(),
         fmt::format("there is no key {} here, only {}", in_quotes(key.str()), join(keys, ", ")));
  }
}

}  // namespace strider
