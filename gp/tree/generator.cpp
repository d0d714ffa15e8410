#include "gp/tree/generator.hpp"

#include <stdexcept>

namespace strider {

TreeGenerator::TreeGenerator(const PrimitiveSet& set) : set_(set), by_type_(set.types.size()) {
  for (std::size_t id = 0; id < set.primitives.size(); ++id) {
    Choices& choices = by_type_.at(set[id].result);
    for (auto* list :
         {set[id].is_terminal() ? &choices.terminals : &choices.functions, &choices.all})
      list->insert(list->end(), set[id].frequency, id);
  }
  for (std::size_t type = 0; type < by_type_.size(); ++type) {
    if (by_type_[type].terminals.empty()) {
      throw std::logic_error("the type " + set.types[type] + " has no terminal");
    }
  }
}

Tree TreeGenerator::full(Type type, int levels, Rng& rng) const {
  Tree tree;
  append(tree, type, levels, true, rng);
  return tree;
}

Tree TreeGenerator::grow(Type type, int levels, Rng& rng) const {
  Tree tree;
  append(tree, type, levels, false, rng);
  return tree;
}

Node TreeGenerator::node(PrimitiveId id, Rng& rng) const {
  Node node{id};
  const Operation operation = set_[id].operation;
  if (operation == Operation::real) node.value = rng.uniform(-1, 1) * set_.constant_range;
  if (operation == Operation::index) node.value = rng.below(set_[id].count);
  if (operation == Operation::boolean) node.value = rng.below(2);
  return node;
}

void TreeGenerator::append(Tree& tree, Type type, int levels, bool full, Rng& rng) const {
  const Choices& choices = by_type_[type];
  const bool ends = levels <= 0 || choices.functions.empty();
  const PrimitiveId id = rng.pick(ends   ? choices.terminals
                                  : full ? choices.functions
                                         : choices.all);
  const std::size_t root = tree.size();
  tree.push_back(node(id, rng));
  for (const Type argument : set_[id].arguments) append(tree, argument, levels - 1, full, rng);
  tree[root].size = tree.size() - root;
}

}  // namespace strider
