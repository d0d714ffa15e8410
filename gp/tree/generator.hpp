#pragma once

#include <vector>

#include "gp/core/random.hpp"
#include "gp/tree/tree.hpp"

namespace strider {

/// Makes random trees of a given type.
class TreeGenerator {
 public:
  /// `set` must outlive the generator. A type without a terminal is a std::logic_error.
  explicit TreeGenerator(const PrimitiveSet& set);

  /// Koza's two methods: a full tree has `levels` of functions on every path, where its types
  /// allow it; a grown one has at most that many.
  [[nodiscard]] Tree full(Type type, int levels, Rng& rng) const;
  [[nodiscard]] Tree grow(Type type, int levels, Rng& rng) const;

  /// A node of this primitive, with a new value if it is a constant.
  [[nodiscard]] Node node(PrimitiveId id, Rng& rng) const;

 private:
  struct Choices {
    std::vector<PrimitiveId> terminals, functions, all;
  };

  void append(Tree& tree, Type type, int levels, bool full, Rng& rng) const;

  const PrimitiveSet& set_;
  std::vector<Choices> by_type_;
};

}  // namespace strider
