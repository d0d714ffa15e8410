#pragma once

#include "render/race.hpp"
#include "render/show.hpp"
#include "sim/offspring.hpp"

namespace strider {

/// Parents and their child as trees, and then in a race.
class BreedingShow final : public Show {
 public:
  BreedingShow(Offspring offspring, StartChoice start);

  [[nodiscard]] std::string title() const override { return offspring_.description(); }
  [[nodiscard]] double seconds() const override;
  [[nodiscard]] Scene frame(const View& view) const override;

  /// The trees, over the gaits.
  [[nodiscard]] Scene still(View view, const Excerpt& excerpt) const override;

 private:
  void draw_trees(Scene& scene, Clip area) const;

  Offspring offspring_;
  Race race_;
};

}  // namespace strider
