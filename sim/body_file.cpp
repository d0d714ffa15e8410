#include "sim/body_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "gp/core/error.hpp"
#include "gp/core/text.hpp"
#include "gp/core/toml_file.hpp"
#include "sim/body_faults.hpp"

namespace strider {
namespace {

/// In the order of BodyPart::Kind.
const std::vector<std::string> part_lists{"nodes", "sticks", "hinges"};

class BodyReader : public TomlFile {
 public:
  using TomlFile::TomlFile;

  Body read(const toml::table& file, Drawing drawing) {
    allow_only(file, part_lists);
    for (const toml::table* table : list(file, BodyPart::node, most_body_nodes))
      body_.nodes.push_back(node(*table));
    for (const toml::table* table : list(file, BodyPart::stick, most_links))
      body_.sticks.push_back(stick(*table));
    for (const toml::table* table : list(file, BodyPart::hinge, most_links))
      body_.hinges.push_back(hinge(*table));
    const auto fault = drawing == Drawing::finished ? fault_of(body_) : std::nullopt;
    if (!fault) return body_;
    if (!fault->part) throw InputError(name() + ": " + fault->message);
    fail(file[part_lists[fault->part->kind]][fault->part->index].node()->source(), fault->message);
  }

 private:
  [[nodiscard]] std::vector<const toml::table*> list(const toml::table& file, BodyPart::Kind kind,
                                                     std::size_t most) const {
    const std::string& key = part_lists[kind];
    const toml::node* all = file.get(key);
    if (all == nullptr) return {};
    const std::string expected = key + " must be a list of tables: [{ ... }, { ... }]";
    if (!all->is_array()) fail(all->source(), expected);
    std::vector<const toml::table*> tables;
    for (const toml::node& part : *all->as_array()) {
      if (!part.is_table()) fail(part.source(), expected);
      if (tables.size() == most)
        fail(part.source(), fmt::format("more than the limit of {} {}", most, key));
      tables.push_back(part.as_table());
    }
    return tables;
  }

  [[nodiscard]] const toml::node& needed(const toml::table& table, const char* key) const {
    if (!table.contains(key)) fail(table.source(), fmt::format("this part needs \"{}\"", key));
    return *table.get(key);
  }

  [[nodiscard]] const toml::array& pair(const toml::table& table, const char* key) const {
    const toml::node& both = needed(table, key);
    if (!both.is_array() || both.as_array()->size() != 2)
      fail(both.source(), fmt::format("{} must be a list of two numbers", key));
    return *both.as_array();
  }

  [[nodiscard]] double number(const toml::node& node, const char* key, Range<double> range) const {
    const double value = node.value_or(std::nan(""));
    if (value >= range.low && value <= range.high) return value;
    fail(node.source(),
         fmt::format("{} must be a number from {} to {}", key, range.low, range.high));
  }

  [[nodiscard]] bool flag(const toml::table& table, const char* key) const {
    const toml::node* value = table.get(key);
    if (value != nullptr && !value->is_boolean())
      fail(value->source(), fmt::format("{} must be true or false", key));
    return table[key].value_or(false);
  }

  /// By its number or its name.
  [[nodiscard]] int node_index(const toml::node& node) const {
    std::int64_t index = node.is_boolean() ? -1 : node.value_or<std::int64_t>(-1);
    if (const auto name = node.value_exact<std::string>(); name && !name->empty())
      index = std::ranges::find(body_.nodes, as_word(*name), &BodyNode::name) - body_.nodes.begin();
    if (index >= 0 && index < std::ssize(body_.nodes)) return static_cast<int>(index);
    fail(node.source(), fmt::format("there is no such node; give a node's name, or its number from "
                                    "0 to {}",
                                    std::ssize(body_.nodes) - 1));
  }

  [[nodiscard]] std::array<int, 2> node_pair(const toml::table& table, const char* key) const {
    return {node_index(pair(table, key)[0]), node_index(pair(table, key)[1])};
  }

  /// Formulas and CSV headers use a name, so it becomes one word.
  static std::string as_word(std::string name) {
    std::ranges::replace_if(
        name, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; }, '_');
    return !name.empty() && name[0] >= '0' && name[0] <= '9' ? '_' + name : name;
  }

  /// Reads the name and the numbers, and refuses any key but those and `others`.
  template <class Part>
  [[nodiscard]] Part common(const toml::table& table, std::vector<std::string> others) const {
    constexpr std::size_t longest_name = 40;
    Part part;
    for (const auto& [key, member, range, unit] : quantities_of(part)) {
      others.emplace_back(key);
      if (const toml::node* value = table.get(key)) part.*member = number(*value, key, range);
    }
    others.emplace_back("name");
    allow_only(table, others);
    const toml::node* name = table.get("name");
    if (name == nullptr) return part;
    part.name = as_word(name->value_or(std::string()));
    if (part.name.empty() || part.name.size() > longest_name)
      fail(name->source(),
           fmt::format("a name is text of 1 to {} letters, in quotes", longest_name));
    return part;
  }

  BodyNode node(const toml::table& table) {
    constexpr Range<double> world{-farthest_node, farthest_node};
    auto part = common<BodyNode>(table, {"at", "vital"});
    const toml::array& at = pair(table, "at");
    part.at = {number(at[0], "x", world), number(at[1], "y", world)};
    part.vital = flag(table, "vital");
    return part;
  }

  Stick stick(const toml::table& table) {
    auto part = common<Stick>(table, {"ends", "rigid"});
    part.ends = node_pair(table, "ends");
    part.rigid = flag(table, "rigid");
    return part;
  }

  Hinge hinge(const toml::table& table) {
    auto part = common<Hinge>(table, {"at", "arms", "rest"});
    part.at = node_index(needed(table, "at"));
    part.arms = node_pair(table, "arms");
    if (const toml::node* rest = table.get("rest")) part.rest = number(*rest, "rest", rest_angles);
    return part;
  }

  Body body_;
};

/// Adding 0 turns -0 into 0, which is what TOML would read.
std::string own_keys(const BodyNode& node) {
  return fmt::format("at = [{}, {}]{}", node.at.x + 0.0, node.at.y + 0.0,
                     node.vital ? ", vital = true" : "");
}

std::string own_keys(const Stick& stick) {
  return fmt::format("ends = {}{}", stick.ends, stick.rigid ? ", rigid = true" : "");
}

std::string own_keys(const Hinge& hinge) {
  return fmt::format("at = {}, arms = {}{}", hinge.at, hinge.arms,
                     hinge.rest ? fmt::format(", rest = {}", *hinge.rest + 0.0) : "");
}

template <class Part>
std::string print_list(BodyPart::Kind kind, const std::vector<Part>& parts) {
  std::string text;
  const Part usual;
  for (const Part& part : parts) {
    text += part.name.empty() ? "\n  { " : fmt::format("\n  {{ name = \"{}\", ", part.name);
    text += own_keys(part);
    for (const auto& [key, member, range, unit] : quantities_of(part)) {
      if (part.*member != usual.*member) text += fmt::format(", {} = {}", key, part.*member + 0.0);
    }
    text += " },";
  }
  return fmt::format("{} = [{}{}]", part_lists[kind], text, parts.empty() ? "" : "\n");
}

std::vector<std::string> print_lists(const Body& body) {
  return {print_list(BodyPart::node, body.nodes), print_list(BodyPart::stick, body.sticks),
          print_list(BodyPart::hinge, body.hinges)};
}

}  // namespace

Body parse_body(const Source& source, Drawing drawing) {
  BodyReader reader(source.name);
  const bool is_inline = source.text.starts_with('{');
  const toml::table file = reader.parse(is_inline ? "body=" + source.text : source.text);
  return reader.read(is_inline ? *file["body"].as_table() : file, drawing);
}

std::string print_body(const Body& body) { return join(print_lists(body), "\n") + '\n'; }

std::string print_inline_body(const Body& body) {
  return "{ " + join(print_lists(body), ", ") + " }";
}

}  // namespace strider
