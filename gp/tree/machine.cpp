#include <algorithm>

#include "gp/tree/code.hpp"

namespace strider {

Machine::Machine(const Code& code)
    : code_(code), registers_(code.inputs + code.constants.size() + code.instructions.size()) {
  std::ranges::copy(code.constants, registers_.begin() + code.inputs);
}

void Machine::run(std::span<const double> inputs) {
  std::ranges::copy(inputs, registers_.begin());
  const double* const r = registers_.data();
  double* result = registers_.data() + code_.inputs + code_.constants.size();
  for (const Code::Instruction& i : code_.instructions) {
    // The commonest instructions come first, ahead of the jump table in apply().
    if (i.scaled) {
      *result++ = r[i.a] * r[i.c] + r[i.b];
    } else if (i.operation == Operation::multiply) {
      *result++ = r[i.a] * r[i.b];
    } else if (i.operation == Operation::call) {
      *result++ = code_.functions[i.function](r[i.a], r[i.b], r[i.c]);
    } else {
      *result++ = apply(i.operation, r[i.a], r[i.b], r[i.c]);
    }
  }
}

}  // namespace strider
