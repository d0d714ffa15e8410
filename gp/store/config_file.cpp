#include "gp/store/config_file.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "gp/core/error.hpp"
#include "gp/core/text.hpp"
#include "gp/core/toml_file.hpp"
#include "gp/core/version.hpp"
#include "gp/store/run_folder.hpp"

namespace strider {
namespace {

std::string text_of(const toml::node& node, const TomlFile& file) {
  return node.visit([&]<class Node>(const Node& value) -> std::string {
    if constexpr (toml::is_string<Node> || toml::is_number<Node> || toml::is_boolean<Node>) {
      return fmt::format("{}", value.get());
    } else {
      file.fail(node.source(),
                "expected a number, a string, true or false; all keys stand at the top level, "
                "with no [table]");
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

/// Of the input if it is a file, and of the copies of the seeds.
Checksums checksums_of(const Recipe& recipe) {
  Checksums checksums;
  if (recipe.input_argument.starts_with('/'))
    checksums[recipe.input_argument] = checksum_of(recipe.input);
  for (std::size_t i = 0; i < recipe.seeds.size(); ++i)
    checksums[seed_copy_name(i)] = checksum_of(recipe.seeds[i]);
  return checksums;
}

Checksums read_checksums(const toml::table& config, const TomlFile& reader) {
  const std::filesystem::path path = reader.name();
  Checksums checksums;
  if (const toml::node* node = config.get("checksums")) {
    if (!node->is_table()) {
      reader.fail(node->source(),
                  R"(expected checksums as a run writes them: { "FILE" = "CHECKSUM" })");
    }
    for (const auto& [file, sum] : *node->as_table())
      checksums[std::string(file.str())] = text_of(sum, reader);
  } else if (path.filename() == run_files::settings) {
    try {
      checksums = checksums_of(find_checkpoint(absolute(path).parent_path()).checkpoint.recipe);
    } catch (const InputError&) {
      return {};  // it is a user's own file of that name, or the run is gone
    }
  }
  return checksums;
}

}  // namespace

std::string checksum_of(const Source& source) {
  return fmt::format("{:016x}", hash_bytes(source.text));
}

ConfigHead read_config(const Source& file, Options& options) {
  const TomlFile reader(file.name);
  const toml::table table = reader.parse(file.text);
  const std::filesystem::path folder = std::filesystem::path(file.name).parent_path();
  ConfigHead head;
  for (const auto& [key, node] : table) {
    if (key == "problem") {
      head.problem = text_of(node, reader);
    } else if (key == "input") {
      head.input = text_of(node, reader);
      std::error_code not_a_path;
      if (is_regular_file(folder / head.input, not_a_path)) head.input = folder / head.input;
    } else if (key == "from" && node.is_array()) {
      for (const toml::node& file : *node.as_array())
        head.from.push_back(folder / text_of(file, reader));
    } else if (key == "from") {
      head.from.push_back(folder / text_of(node, reader));
    } else if (key != "checksums") {
      options.give(key.str(), text_of(node, reader), reader.place(key.source()));
    }
  }
  if (head.input.empty() && head.from.empty()) return head;
  for (const auto& [name, sum] : read_checksums(table, reader)) head.checksums[folder / name] = sum;
  return head;
}

std::string print_config(const Recipe& recipe, std::optional<std::uint64_t> generations) {
  std::string text =
      fmt::format("# Repeat this run with: {} solve --config THIS_FILE\n", program_name());
  text += fmt::format("problem = {}\n", to_toml(recipe.problem));
  if (!recipe.input_argument.empty())
    text += fmt::format("input = {}\n", to_toml(recipe.input_argument));
  if (!recipe.seeds.empty()) {
    text += "from = [\n";
    for (std::size_t i = 0; i < recipe.seeds.size(); ++i)
      text += fmt::format("  {},\n", to_toml(seed_copy_name(i)));
    text += "]\n";
  }
  std::vector<std::string> checksums;
  for (const auto& [file, sum] : checksums_of(recipe))
    checksums.push_back(fmt::format("{} = {}", to_toml(file), to_toml(sum)));
  if (!checksums.empty()) text += fmt::format("checksums = {{ {} }}\n", join(checksums, ", "));
  if (generations) text += fmt::format("generations = {}  # how far the run got\n", *generations);
  for (const auto& [key, value] : recipe.settings) {
    const bool replaced = generations && (key == "time" || key == "generations");
    text += fmt::format("{}{} = {}\n", replaced ? "# " : "", key, to_toml(value));
  }
  return text;
}

}  // namespace strider
