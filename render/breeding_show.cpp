#include "render/breeding_show.hpp"

#include <fmt/format.h>

#include "gp/picture/labels.hpp"
#include "render/strobe.hpp"
#include "render/tree_picture.hpp"

namespace strider {
namespace {

constexpr double reading_time = 6;  // s for which the trees are shown
constexpr Color leaving{0xC2410C};

}  // namespace

BreedingShow::BreedingShow(Offspring offspring, StartChoice start)
    : offspring_(std::move(offspring)), race_(offspring_.family, std::move(start)) {
  race_.runners[0].color = leaving;
  race_.runners[1].color = colors::green;
  race_.runners.back().color = Color{0x7C3AED};
}

double BreedingShow::seconds() const { return reading_time + race_.seconds(); }

Scene BreedingShow::frame(const View& view) const {
  if (view.time >= reading_time) {
    View racing = view;
    racing.time -= reading_time;
    racing.focus = race_.runners.size() - 1;
    return race_scene(race_, racing);
  }
  Scene scene{view.width, view.height};
  draw_trees(scene, scene.area());
  return scene;
}

Scene BreedingShow::still(View view, const Excerpt& excerpt) const {
  Scene scene{view.width, view.height};
  Clip area = scene.area();
  draw_trees(scene, area.take_top((view.height > 1.2 * view.width ? 0.68 : 0.5) * view.height));
  draw_strobe(scene, area, race_, excerpt);
  return scene;
}

void BreedingShow::draw_trees(Scene& scene, Clip area) const {
  const std::vector<Entrant>& family = offspring_.family;
  const auto count = static_cast<double>(family.size());
  const bool is_tall = area.height > area.width;
  const double em = is_tall ? std::min(area.width / 36, area.height / 56)
                            : std::min(area.width / 84, area.height / 26);
  const BodyWords words(family[0].physics.anatomy());
  const std::size_t program = offspring_.cut.tree;
  area = area.inset(0.6 * em);
  const Point corner = area.take_top(2.4 * em).corner;
  const std::string title =
      fmt::format("One {}, in the program for {}", offspring_.operation, words.outputs[program]);
  scene.add(shortened({{corner.x + 0.4 * em, corner.y + em},
                       title,
                       (is_tall ? 1.05 : 1.3) * em,
                       colors::ink,
                       Align::left,
                       true},
                      area.width));
  for (std::size_t i = 0; i < family.size(); ++i) {
    const double share = static_cast<double>(i) / count;
    Clip card = is_tall ? Clip{{area.corner.x, area.corner.y + share * area.height},
                               area.width,
                               area.height / count}
                        : Clip{{area.corner.x + share * area.width, area.corner.y},
                               area.width / count,
                               area.height};
    card = card.inset(0.3 * em);
    scene.add(Box{card.corner, card.width, card.height, {0xF5F8FB}, 0.6 * em});
    card = card.inset(0.6 * em);
    const bool is_child = i + 1 == family.size();
    const Color color = i == 0 ? leaving : colors::green;
    const std::string role = is_child
                                 ? "the child has it in that place"
                                 : family[i].name + (i == 0 ? " loses a subtree" : " gives one");
    const Point at = card.take_top(2.2 * em).corner;
    scene.add(shortened({{at.x, at.y + 0.6 * em},
                         is_child && !offspring_.is_crossed() ? "the child has a new one" : role,
                         1.1 * em,
                         color,
                         Align::left,
                         true},
                        card.width));
    draw_tree(scene, card, family[i].walker.programs[program], words.vocabulary(),
              offspring_.place_in(i), color, 1.25 * em);
  }
}

}  // namespace strider
