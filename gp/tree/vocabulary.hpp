#pragma once

#include <optional>
#include <span>
#include <string>

#include "gp/tree/tree.hpp"

namespace strider {

/// The words in which programs are shown to people.
struct Vocabulary {
  const PrimitiveSet& set;
  std::span<const std::string> inputs;   ///< a name for each input; if empty, the primitives' own
  std::span<const std::string> outputs;  ///< a name for each tree of a forest, or none
  bool exact = false;                    ///< constants in full, in place of five digits

  /// A constant, or the name of an input. Nothing for any other tree.
  [[nodiscard]] std::optional<std::string> word_for(TreeView tree) const;
};

}  // namespace strider
