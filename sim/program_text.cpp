#include "sim/program_text.hpp"

#include "gp/tree/dot_printer.hpp"
#include "gp/tree/infix_printer.hpp"
#include "sim/language.hpp"

namespace strider {

const std::vector<std::string>& sensor_names() {
  static const std::vector<std::string> names{"body.x",  "foot1.x",  "foot2.x",   //
                                              "body.y",  "foot1.y",  "foot2.y",   //
                                              "body.vx", "foot1.vx", "foot2.vx",  //
                                              "body.vy", "foot1.vy", "foot2.vy"};
  return names;
}

const std::vector<std::string>& output_names() {
  static const std::vector<std::string> names{"angle", "push1", "push2"};
  return names;
}

std::string program_text(const Forest& programs, const Physics& physics, Notation notation) {
  if (notation == Notation::sexpr) return print_walker(programs, physics);
  const Vocabulary vocabulary{walker_language(), sensor_names(), output_names()};
  return notation == Notation::infix ? to_infix(programs, vocabulary)
                                     : to_dot(programs, vocabulary);
}

}  // namespace strider
