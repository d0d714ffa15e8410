#include "gp/tree/changes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "gp/core/text.hpp"
#include "gp/tree/infix_printer.hpp"

namespace strider {
namespace {

/// Whether two trees differ in nothing but their real constants.
bool has_same_shape(TreeView a, TreeView b, const PrimitiveSet& set) {
  return std::ranges::equal(a, b, [&](const Node& x, const Node& y) {
    return x.primitive == y.primitive &&
           (x.value == y.value || set[x.primitive].operation == Operation::real);
  });
}

std::string listed(std::span<const SignedTerm> terms, const Vocabulary& vocabulary) {
  constexpr std::size_t most_shown = 2;
  if (terms.size() > most_shown) return fmt::format("{} terms", terms.size());
  std::vector<std::string> texts;
  for (const SignedTerm& term : terms) texts.push_back(excerpt_of(term.tree, vocabulary));
  return join(texts, " and ");
}

/// Empty if only constants differ, which it adds to `constants`.
std::string change_in(TreeView before, TreeView after, const Vocabulary& vocabulary,
                      std::size_t& constants) {
  std::vector<SignedTerm> lost = signed_terms(before, vocabulary.set);
  std::vector<SignedTerm> gained;
  for (const SignedTerm& term : signed_terms(after, vocabulary.set)) {
    const auto old = std::ranges::find_if(lost, [&](const SignedTerm& other) {
      return other.is_subtracted == term.is_subtracted &&
             has_same_shape(other.tree, term.tree, vocabulary.set);
    });
    if (old == lost.end()) {
      gained.push_back(term);
      continue;
    }
    for (std::size_t i = 0; i < term.tree.size(); ++i)
      constants += term.tree[i] == old->tree[i] ? 0 : 1;
    lost.erase(old);
  }
  if (lost.size() == 1 && gained.size() == 1) {
    if (std::ranges::equal(lost[0].tree, gained[0].tree))
      return "the sign of " + excerpt_of(lost[0].tree, vocabulary);
    const std::size_t place = changed_place(lost[0].tree, gained[0].tree);
    // A sensor and its index are read as one word.
    const bool is_index = place > 0 && vocabulary.word_for(subtree(lost[0].tree, place - 1)) &&
                          lost[0].tree[place - 1].size > 1;
    const auto part = [&](const SignedTerm& term) {
      return excerpt_of(subtree(term.tree, is_index ? place - 1 : place), vocabulary);
    };
    return part(lost[0]) + " → " + part(gained[0]);
  }
  std::vector<std::string> parts;
  if (!gained.empty()) parts.push_back("gains " + listed(gained, vocabulary));
  if (!lost.empty()) parts.push_back("loses " + listed(lost, vocabulary));
  return join(parts, ", ");
}

}  // namespace

std::size_t changed_place(TreeView before, TreeView after) {
  if (before[0].primitive != after[0].primitive) return 0;
  const std::vector<TreeView> old = arguments(before);
  const std::vector<TreeView> now = arguments(after);
  std::vector<std::size_t> changed;
  for (std::size_t i = 0; i < old.size(); ++i) {
    if (!std::ranges::equal(old[i], now[i])) changed.push_back(i);
  }
  if (changed.size() != 1) return 0;
  const std::size_t i = changed[0];
  return (old[i].data() - before.data()) + changed_place(old[i], now[i]);
}

std::string excerpt_of(TreeView tree, const Vocabulary& vocabulary) {
  constexpr std::size_t longest = 44;
  if (tree.size() <= longest) {
    if (std::string text = to_infix_line(tree, vocabulary); text.size() <= longest) return text;
  }
  return fmt::format("a subtree of {} nodes", tree.size());
}

std::string describe_changes(const Forest& before, const Forest& after,
                             const Vocabulary& vocabulary) {
  constexpr std::size_t most_trees_shown = 3;
  std::vector<std::string> parts;
  std::size_t constants = 0;
  for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
    const std::string change = change_in(before[i], after[i], vocabulary, constants);
    if (change.empty()) continue;
    parts.push_back(vocabulary.outputs.empty() ? change : vocabulary.outputs[i] + ": " + change);
  }
  if (parts.size() > most_trees_shown) parts = {fmt::format("terms in {} programs", parts.size())};
  if (constants > 0)
    parts.push_back(fmt::format("{} constant{}", constants, constants > 1 ? "s" : ""));
  return parts.empty() ? "nothing" : join(parts, "; ");
}

}  // namespace strider
