// The TOML file that describes a space.

#include <fmt/format.h>

#include <algorithm>

#include "gp/core/text.hpp"
#include "gp/core/toml_file.hpp"
#include "gp/problems/space/space.hpp"

namespace strider {
namespace {

class VariableReader : public TomlFile {
 public:
  using TomlFile::TomlFile;

  [[nodiscard]] Variable read(const std::string& name, const toml::node& node) const {
    if (!node.is_table()) fail(node.source(), "expected a table, such as { low = 0, high = 1 }");
    Variable variable = of_its_kind(name, *node.as_table());
    if (const std::string fault = variable.fault(); !fault.empty())
      fail(node.source(), in_quotes(name) + ": " + fault);
    return variable;
  }

 private:
  /// `what` describes T to the user.
  template <class T>
  [[nodiscard]] T needed(const toml::table& table, const char* key, const char* what) const {
    const toml::node* node = table.get(key);
    if (node == nullptr) fail(table.source(), fmt::format("this variable needs \"{}\"", key));
    const std::optional<T> value = node->value<T>();
    if (!value || node->is_boolean() != std::same_as<T, bool>)
      fail(node->source(), fmt::format("{} must be {}", key, what));
    return *value;
  }

  [[nodiscard]] std::vector<Datum> choices_in(const toml::node& list) const {
    if (!list.is_array()) fail(list.source(), R"(choices must be a list, such as ["a", "b"])");
    std::vector<Datum> choices;
    for (const toml::node& item : *list.as_array()) {
      item.visit([&]<class Node>(const Node& one) {
        if constexpr (toml::is_string<Node> || toml::is_number<Node> || toml::is_boolean<Node>) {
          choices.emplace_back(one.get());
        } else {
          fail(item.source(), "a choice must be a text, a number, true or false");
        }
      });
      if (!std::isfinite(item.value_or(0.0))) fail(item.source(), "a number must be finite");
    }
    return choices;
  }

  [[nodiscard]] Variable of_its_kind(const std::string& name, const toml::table& table) const {
    allow_only(table, {"low", "high", "log", "integer", "choices", "bits", "permutation"});
    const auto whole = [&](const char* key) {
      return needed<std::int64_t>(table, key, "a whole number");
    };
    const auto flag = [&](const char* key) {
      return table.contains(key) && needed<bool>(table, key, "true or false");
    };
    const auto has_alone = [&](const char* key) {
      if (table.contains(key)) allow_only(table, {key});
      return table.contains(key);
    };
    if (has_alone("choices")) return Variable::choice(name, choices_in(*table.get("choices")));
    if (has_alone("bits")) return Variable::bits(name, whole("bits"));
    if (has_alone("permutation")) return Variable::permutation(name, whole("permutation"));
    const auto scale = flag("log") ? Variable::Scale::logarithmic : Variable::Scale::plain;
    if (flag("integer")) return Variable::integer(name, whole("low"), whole("high"), scale);
    return Variable::real(name, needed<double>(table, "low", "a number"),
                          needed<double>(table, "high", "a number"), scale);
  }
};

}  // namespace

std::vector<Variable> read_variables(const Source& file) {
  const VariableReader reader(file.name);
  const toml::table document = reader.parse(file.text);
  const toml::table* listed = document["variables"].as_table();
  if (listed == nullptr || listed->empty())
    file.fail(
        0, "expected the line [variables], and under it lines such as x = { low = 0, high = 1 }");
  reader.allow_only(document, {"variables"});
  std::vector<const toml::key*> keys;
  for (const auto& [key, value] : *listed) keys.push_back(&key);
  std::ranges::sort(keys, std::less(), [](const toml::key* key) { return key->source().begin; });
  std::vector<Variable> variables;
  variables.reserve(keys.size());
  for (const toml::key* key : keys)
    variables.push_back(reader.read(std::string(key->str()), *listed->get(*key)));
  return variables;
}

}  // namespace strider
