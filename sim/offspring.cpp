#include "sim/offspring.hpp"

#include <fmt/format.h>

#include "gp/core/error.hpp"
#include "gp/tree/changes.hpp"

namespace strider {

Offspring::Offspring(std::vector<Entrant> parents, const BreederSettings& settings,
                     std::uint64_t seed)
    : family(std::move(parents)) {
  constexpr int most_tries = 200;
  constexpr std::array mutations{"subtree", "point", "hoist", "constant", "scale", "term"};
  const Entrant& first = family.front();
  const Entrant& last = family.back();
  const Body body = first.physics.anatomy();
  const Body other = last.physics.anatomy();
  if (body.nodes.size() != other.nodes.size() || body.programs() != other.programs()) {
    throw InputError(
        fmt::format("{} has {} nodes and {} programs, and {} has {} and {}; parents need bodies "
                    "with the same parts",
                    first.path, body.nodes.size(), body.programs(), last.path, other.nodes.size(),
                    other.programs()));
  }
  Options usual;
  const PrimitiveSet language = body_language(body, Senses::read(usual, first.physics));
  const Breeder breeder(language, std::vector(body.programs(), real_type), settings);
  const Forest& parent = first.walker.programs;
  Forest child = parent;
  Rng rng{Stream(seed)};
  for (int tries = 0; child == parent; ++tries) {
    if (tries == most_tries)
      throw InputError("every cut that was tried gives " + first.path + " again");
    if (family.size() == 2) {
      cut = breeder.cross(child, last.walker.programs, rng).value_or(cut);
      operation = "subtree crossover";
    } else if (const auto kind = breeder.mutate(child, rng); child != parent) {
      cut.tree = std::ranges::mismatch(parent, child).in1 - parent.begin();
      cut.at = changed_place(parent[cut.tree], child[cut.tree]);
      operation = fmt::format("{} mutation", mutations.at(std::to_underlying(*kind)));
    }
  }
  Entrant born{"child", "child", {std::move(child), first.physics}, first.physics};
  family.push_back(std::move(born));
}

std::string Offspring::description() const {
  const BodyWords words(family[0].physics.anatomy());
  const auto part_of = [&](const Entrant& member) {
    const TreeView tree = member.walker.programs[cut.tree];
    // A sensor and its index are read as one word.
    const bool is_index = words.language[tree[cut.at].primitive].operation == Operation::index;
    return excerpt_of(subtree(tree, cut.at - (is_index ? 1 : 0)), words.vocabulary());
  };
  return fmt::format("{} in {}: {} gives way to {}", operation, words.outputs[cut.tree],
                     part_of(family.front()), part_of(family.back()));
}

}  // namespace strider
