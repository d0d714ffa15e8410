#pragma once

#include "gp/problems/regress/dataset.hpp"
#include "gp/tree/tree.hpp"

namespace strider::regress {

/// A formula, apart from any search: to apply to new rows, or to write in another language.
struct Model {
  /// The answer to a search on this data.
  static Model of(const Source& formula, const Dataset& data);

  /// A formula alone. Every name in it that is not called is a variable.
  static Model of(const Source& formula);

  /// A formula in these variables.
  static Model of(const Source& formula, std::vector<std::string> names);

  /// Those of `names` that the formula uses, by their places.
  [[nodiscard]] std::vector<std::size_t> used() const;

  /// The table as CSV, with the predictions after its own columns. A row that lacks a value has
  /// none, and `notice` then gets a line that counts such rows.
  [[nodiscard]] std::string predictions(const TableFile& table, std::string& notice) const;

  Tree formula;
  std::vector<std::string> names;  ///< of the inputs, in Python
  std::vector<Feature> features;   ///< how each is read, and then the target; empty if not known
};

enum class Dialect : std::uint8_t { python, sympy, latex, c };

/// In Python and C a function `predict`, in SymPy a variable `formula`, and in LaTeX what stands
/// between dollars.
std::string exported(const Model& model, Dialect dialect);

}  // namespace strider::regress
