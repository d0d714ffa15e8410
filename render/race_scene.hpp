#pragma once

#include "gp/picture/scene.hpp"
#include "render/race.hpp"
#include "render/run_progress.hpp"
#include "render/show.hpp"

namespace strider {

/// One lane for each runner or one track for a population, over the panel, and under a run's
/// progress if that is given. For the window, videos and the report alike.
Scene race_scene(const Race& race, const View& view, const RunProgress* progress = nullptr);

/// The first runner, as large as fits.
void draw_close_up(Scene& scene, const Clip& area, const Race& race, const View& view);

/// With its trail, its footprints and its pushes.
void draw_runner(Scene& scene, const Camera& camera, const Runner& runner, double time,
                 Color color);

/// The size of lettering in a lane, px.
double lettering_in(const Clip& area);

/// The colour of a runner's body and name.
Color runner_color(const Race& race, std::size_t index);

}  // namespace strider
