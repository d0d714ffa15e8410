#pragma once

#include <functional>
#include <optional>

#include "gp/core/random.hpp"
#include "gp/problems/regress/fitter.hpp"

namespace strider::regress {

/// The mutation that finds nested laws. It puts a monomial with unknown exponents somewhere in a
/// formula, often inside a new sum or function, fits all exponents and constants on a few rows, and
/// rounds the exponents. So a whole group of variables, such as v**2 / c**2, arrives in one step.
class Nester {
 public:
  /// A term after one of the ordinary mutations.
  using Change = std::function<Tree(const Tree&)>;

  /// `functions` are the symbols that may be used. `fitter` must outlive this.
  Nester(const Fitter& fitter, std::vector<PrimitiveId> functions);

  /// Whether the table and the functions allow it.
  [[nodiscard]] bool applies() const;

  struct Mutant {
    Tree formula;
    bool is_close = false;  ///< whether it fits the rows as only a law would
  };

  /// Nothing if it is undefined on a row.
  [[nodiscard]] std::optional<Mutant> mutant_of(Forest terms, const Change& change, Rng& rng) const;

 private:
  const Fitter& fitter_;
  std::vector<PrimitiveId> functions_;
};

}  // namespace strider::regress
