#pragma once

#include <functional>

#include "gp/tree/breeder.hpp"
#include "gp/tree/samples.hpp"
#include "gp/tree/symmetry.hpp"

namespace strider {

struct ControllerSettings {
  BreederSettings trees;
  std::size_t max_size;  ///< nodes in all trees together
  int founder_terms;     ///< 0 gives ramped half-and-half
  double symmetry;       ///< the share of founders that are symmetric; 0 ignores symmetry
  bool merges;           ///< whether each child has its like terms merged

  /// For forests of so many trees.
  static ControllerSettings read(Options& options, std::size_t trees, std::size_t usual_size);
};

/// Breeds the real-valued trees that control a system with a symmetry. The operators are the
/// Breeder's. They work on the half of a symmetric forest, and so keep it symmetric.
///
/// No change takes a forest more than `room` past `max_size`, or past its own size if that is more.
class ControllerBreeder {
 public:
  /// `set` must outlive this. `typical` inputs give the scale of a founder's weights.
  ControllerBreeder(const PrimitiveSet& set, Type real, const Mirror& mirror, Samples typical,
                    const ControllerSettings& settings);

  [[nodiscard]] const Breeder& trees() const { return breeder_; }
  [[nodiscard]] bool uses_symmetry() const { return settings_.symmetry > 0; }

  [[nodiscard]] Forest random(Rng& rng, std::size_t room = 0) const;

  void mutate(Forest& forest, Rng& rng, std::size_t room) const;

  /// A mutation of one tree alone, which ends a symmetry.
  void mutate_one_side(Forest& forest, Rng& rng, std::size_t room) const;

  /// See Breeder::drop, Breeder::cross and Breeder::splice.
  void drop(Forest& forest, Rng& rng) const;
  void cross(Forest& child, const Forest& donor, Rng& rng, std::size_t room) const;
  void splice(Forest& child, const Forest& donor, Rng& rng, std::size_t room) const;

  /// Crosses a forest with its own mirror image, so that it becomes symmetric.
  void mirror(Forest& forest, Rng& rng, std::size_t room) const;

  /// The half of a symmetric forest, and otherwise all of it.
  [[nodiscard]] Forest essence(const Forest& forest) const;

  [[nodiscard]] bool is_half(const Forest& essence) const { return essence.size() < count_; }

  /// The forest that an essence stands for.
  [[nodiscard]] Forest expressed(Forest essence) const;

  /// An essence with its like terms merged and its constant parts worked out.
  [[nodiscard]] Forest tidied(Forest essence) const;

  /// Makes `forest` what the essence stands for, unless that breaks a limit.
  bool accept(Forest& forest, Forest essence, std::size_t room) const;

 private:
  [[nodiscard]] Tree random_sum(int terms, Rng& rng) const;
  [[nodiscard]] Forest offer(const Forest& donor, const Forest& essence) const;
  void vary(Forest& forest, const Forest& essence, std::size_t room,
            const std::function<void(Forest&)>& change) const;

  const PrimitiveSet& set_;
  Type real_;
  std::size_t count_;  ///< of trees in a forest
  ControllerSettings settings_;
  Breeder breeder_;
  TreeGenerator generator_;
  Sums sums_;
  Symmetry symmetry_;
  Samples typical_;
};

}  // namespace strider
