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
  double last = 0;  // in a processor register, so that a long sum does not wait on memory
  for (const Code::Instruction& i : code_.instructions) {
    // The commonest instructions come first, ahead of the jump table in apply().
    if (i.chained) {
      last += r[i.a] * r[i.c];
    } else if (i.scaled) {
      last = r[i.a] * r[i.c] + r[i.b];
    } else if (i.operation == Operation::multiply) {
      last = r[i.a] * r[i.b];
    } else if (i.operation == Operation::call) {
      last = code_.functions[i.function](r[i.a], r[i.b], r[i.c]);
    } else {
      last = apply(i.operation, r[i.a], r[i.b], r[i.c]);
    }
    *result++ = last;
  }
}

}  // namespace strider
