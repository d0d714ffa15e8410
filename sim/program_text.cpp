#include "sim/program_text.hpp"

#include "gp/tree/dot_printer.hpp"
#include "gp/tree/infix_printer.hpp"
#include "sim/language.hpp"

namespace strider {

std::string program_text(const Forest& programs, const Physics& physics, Notation notation) {
  if (notation == Notation::sexpr) return print_walker(programs, physics);
  const Body body = physics.anatomy();
  const PrimitiveSet language = body_language(body);
  const std::vector<std::string> inputs = sensor_names(body);
  const std::vector<std::string> outputs = body.program_names();
  const Vocabulary vocabulary{language, inputs, outputs};
  return notation == Notation::infix ? to_infix(programs, vocabulary)
                                     : to_dot(programs, vocabulary);
}

}  // namespace strider
