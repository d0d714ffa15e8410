#include "sim/program_text.hpp"

#include <fmt/format.h>

#include "gp/core/text.hpp"
#include "gp/tree/dot_printer.hpp"
#include "gp/tree/infix_printer.hpp"
#include "sim/language.hpp"

namespace strider {

std::string program_text(const Forest& programs, const Physics& physics, Notation notation) {
  if (notation == Notation::sexpr) return print_walker(programs, physics);
  const BodyWords words(physics.anatomy());
  if (notation == Notation::dot) return to_dot(programs, words.vocabulary());
  return to_infix(programs, words.vocabulary()) +
         (physics == Physics() ? "" : '\n' + print_physics(physics));
}

std::string episode_note(const Physics& physics) {
  constexpr std::size_t longest = 40;
  std::vector<std::string> changes;
  for (const auto& [key, value] : physics.changes())
    changes.push_back(value.size() > longest ? "another " + key : fmt::format("{}={}", key, value));
  return changes.empty() ? "" : "not the standard one: " + join(changes, ", ");
}

}  // namespace strider
