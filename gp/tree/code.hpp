#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gp/tree/tree.hpp"

namespace strider {

/// A forest as straight-line code over registers: the inputs, the constants, then one register
/// for each instruction. It gives exactly the trees' outputs, NaN and infinity included.
struct Code {
  using Register = std::uint32_t;

  struct Instruction {
    Operation operation;
    bool scaled = false;       ///< an `add` that computes a * c + b, rounding twice
    bool chained = false;      ///< scaled, and b is the result of the instruction before
    PrimitiveId function = 0;  ///< of a `call`: an index into `functions`
    Register a = 0, b = 0, c = 0;

    bool operator==(const Instruction&) const = default;
  };

  std::size_t inputs = 0;
  std::vector<double> constants;
  std::vector<Instruction> instructions;
  std::vector<Function> functions;
  std::vector<Register> outputs;  ///< one for each tree

  bool operator==(const Code&) const = default;
};

/// Folds constants, drops dead branches and shares repeated subexpressions, across trees too.
Code compile(const Forest& forest, const PrimitiveSet& set);

/// Runs code on one set of inputs at a time. Each thread needs its own.
class Machine {
 public:
  /// `code` must outlive the machine.
  explicit Machine(const Code& code);

  void run(std::span<const double> inputs);
  [[nodiscard]] double output(std::size_t tree) const { return registers_[code_.outputs[tree]]; }

 private:
  const Code& code_;
  std::vector<double> registers_;
};

}  // namespace strider
