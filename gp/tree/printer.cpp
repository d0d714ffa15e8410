#include "gp/tree/printer.hpp"

#include <fmt/format.h>

#include <iterator>

namespace strider {

std::string to_sexpr(TreeView tree, const PrimitiveSet& set) {
  std::string text;
  std::vector<std::size_t> open_until;
  for (std::size_t at = 0; at < tree.size(); ++at) {
    const Primitive& primitive = set[tree[at].primitive];
    text += '(';
    text += primitive.name;
    if (primitive.operation == Operation::boolean) {
      text += tree[at].value != 0 ? " true" : " false";
    } else if (primitive.is_constant()) {
      fmt::format_to(std::back_inserter(text), " {}", tree[at].value);
    }
    open_until.push_back(at + tree[at].size);
    for (; !open_until.empty() && open_until.back() == at + 1; open_until.pop_back()) text += ')';
  }
  return text;
}

std::string to_sexpr(const Forest& forest, const PrimitiveSet& set) {
  std::string text;
  for (const Tree& tree : forest) text += to_sexpr(tree, set) + '\n';
  return text;
}

}  // namespace strider
