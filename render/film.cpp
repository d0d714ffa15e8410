#include "render/film.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gp/core/error.hpp"
#include "gp/core/text.hpp"
#include "gp/picture/labels.hpp"
#include "gp/store/generations.hpp"
#include "render/crowd.hpp"
#include "render/theme.hpp"

namespace strider {
namespace fs = std::filesystem;

Film::Film(const fs::path& folder, std::size_t champions, ThreadPool& pool)
    : title_("the film of " + folder.string()) {
  constexpr double usual_shot = 5;  // s
  constexpr double last_shot = 12;
  const std::vector<std::string> paths = champion_paths(folder, champions);
  if (paths.empty())
    throw InputError(folder.string() + ": this is not the folder of a run that has a champion");
  progress_ = RunProgress::read(folder);
  if (std::ranges::contains(stored_generations(folder), 1)) {
    Race crowd = crowd_of(load_generation(folder, 1), {}, 1);
    const std::string figure = fmt::format("{} walkers", crowd.runners.size());
    add({std::move(crowd), 1, figure, "where evolution begins"}, usual_shot);
  }
  for (const std::string& path : paths) {
    const std::array champion{load_entrant(path)};
    const Physics& physics = champion[0].physics;
    const bool is_last = &path == &paths.back();
    const int starts =
        is_last ? affordable_starts(physics) : std::min(affordable_starts(physics), 32);
    const WalkerScore score = score_walker(champion[0].walker.programs, physics, pool, starts);
    add({Race(champion, {median_start(score)}),
         static_cast<double>(generation_of_file(fs::path(path).filename()).value()),
         fmt::format("{:.1f} {}", score.mean, physics.unit()),
         fmt::format("{} nodes; falls on {:.0f} % of starts",
                     node_count(champion[0].walker.programs),
                     100.0 * static_cast<double>(score.failures) / starts)},
        is_last ? last_shot : usual_shot);
  }
}

void Film::add(Shot shot, double longest) {
  constexpr double shortest = 2.5;  // s, to read the caption
  shot.end =
      (shots_.empty() ? 0 : seconds()) + std::clamp(shot.race.seconds() + 0.7, shortest, longest);
  shots_.push_back(std::move(shot));
}

Scene Film::frame(const View& view) const {
  constexpr double growing_time = 1.2;  // s in which the curve catches up with a new shot
  const auto shot =
      std::min(std::ranges::upper_bound(shots_, view.time, {}, &Shot::end), shots_.end() - 1);
  const bool is_first = shot == shots_.begin();
  View moment = view;
  moment.time -= is_first ? 0 : shot[-1].end;

  Scene scene{view.width, view.height, theme::panel};
  Clip stage = scene.area();
  const bool is_tall = view.height >= view.width;
  const double em = is_tall ? std::min(stage.width / 28, stage.height / 46)
                            : std::min(stage.width / 60, stage.height / 30);
  Clip chart =
      is_tall ? stage.take_bottom(0.3 * stage.height) : stage.take_right(0.33 * stage.width);
  const Clip caption = (is_tall ? stage : chart).take_top(is_tall ? 8.6 * em : 9.5 * em).inset(em);
  if (shot->race.generation) {
    draw_crowd(scene, stage, shot->race, moment);
  } else {
    draw_close_up(scene, stage, shot->race, moment);
  }
  scene.add(scene.area());
  const auto write = [&](double down, const std::string& text, double size, Color color) {
    scene.add(shortened({{caption.corner.x, caption.corner.y + down * em},
                         text,
                         size * em,
                         color,
                         Align::left,
                         size > 1},
                        caption.width));
  };
  write(0.9, fmt::format("Generation {}", shot->generation), 1.6, colors::white);
  write(3.5, shot->figure, 2.6, theme::contact);
  write(6, shot->details, 1, theme::caption);
  const double generation = std::lerp(is_first ? shot->generation : shot[-1].generation,
                                      shot->generation, std::min(moment.time / growing_time, 1.0));
  draw_curve(scene, chart.inset(em), progress_, generation, shot->race.runners[0].physics.unit(),
             em);
  return scene;
}

}  // namespace strider
