#include "gp/run/config_file.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <filesystem>

#include "gp/core/error.hpp"
#include "gp/core/version.hpp"

namespace strider {
namespace {

std::string place(const std::string& path, const toml::source_region& region) {
  return fmt::format("{}:{}:{}", path, region.begin.line, region.begin.column);
}

std::string text_of(const toml::node& node, const std::string& path) {
  return node.visit([&]<class Node>(const Node& value) -> std::string {
    if constexpr (toml::is_string<Node> || toml::is_number<Node> || toml::is_boolean<Node>) {
      return fmt::format("{}", value.get());
    } else {
      throw InputError(place(path, node.source()) +
                       ": expected a number, a string, true or false; all keys stand at the top "
                       "level, with no [table]");
    }
  });
}

/// A TOML value, with strings escaped.
std::string to_toml(const Option::Value& value) {
  const auto* text = std::get_if<std::string>(&value);
  if (text == nullptr) return to_text(value);
  std::ostringstream stream;
  stream << toml::toml_formatter(toml::value(*text), toml::format_flags::allow_unicode_strings);
  return stream.str();
}

}  // namespace

ConfigHead read_config(const Source& file, Options& options) {
  const std::string& path = file.name;
  toml::table table;
  try {
    table = toml::parse(file.text);
  } catch (const toml::parse_error& error) {
    throw InputError(fmt::format("{}: {}", place(path, error.source()), error.description()));
  }
  const std::filesystem::path folder = std::filesystem::path(path).parent_path();
  ConfigHead head;
  for (const auto& [key, node] : table) {
    if (key == "problem") {
      head.problem = text_of(node, path);
    } else if (key == "input") {
      head.input = text_of(node, path);
      std::error_code not_a_path;
      if (is_regular_file(folder / head.input, not_a_path)) head.input = folder / head.input;
    } else if (key == "from" && node.is_array()) {
      for (const toml::node& file : *node.as_array())
        head.from.push_back(folder / text_of(file, path));
    } else if (key == "from") {
      head.from.push_back(folder / text_of(node, path));
    } else {
      options.give(key.str(), text_of(node, path), place(path, key.source()));
    }
  }
  return head;
}

std::string print_config(const Recipe& recipe, const std::vector<std::string>& from,
                         std::optional<std::uint64_t> generations) {
  std::string text =
      fmt::format("# Repeat this run with: {} solve --config THIS_FILE\n", program_name());
  text += fmt::format("problem = {}\n", to_toml(recipe.problem));
  if (!recipe.input_argument.empty())
    text += fmt::format("input = {}\n", to_toml(recipe.input_argument));
  if (!from.empty()) {
    text += "from = [\n";
    for (const std::string& file : from) text += fmt::format("  {},\n", to_toml(file));
    text += "]\n";
  }
  if (generations) text += fmt::format("generations = {}  # how far the run got\n", *generations);
  for (const auto& [key, value] : recipe.settings) {
    const bool replaced = generations && (key == "time" || key == "generations");
    text += fmt::format("{}{} = {}\n", replaced ? "# " : "", key, to_toml(value));
  }
  return text;
}

}  // namespace strider
