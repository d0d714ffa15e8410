#include "gp/tree/vocabulary.hpp"

#include <fmt/format.h>

namespace strider {

std::optional<std::string> Vocabulary::word_for(TreeView tree) const {
  const Primitive& root = set[tree[0].primitive];
  if (root.operation == Operation::boolean) return tree[0].value != 0 ? "true" : "false";
  if (root.is_constant() && exact) return fmt::format("{}", tree[0].value);
  if (root.is_constant()) return fmt::format("{:.5g}", tree[0].value);
  if (root.operation != Operation::input) return std::nullopt;
  if (inputs.empty()) return tree.size() == 1 ? std::optional(root.name) : std::nullopt;
  if (tree.size() == 1) return inputs[root.slot];
  if (!set[tree[1].primitive].is_constant()) return std::nullopt;
  return inputs[root.slot + static_cast<std::size_t>(tree[1].value)];
}

}  // namespace strider
