// How long one frame of a replay takes to lay out and to paint.
// Usage: bench_frame FILE...

#include <fmt/format.h>

#include <chrono>

#include "gp/picture/painter.hpp"
#include "render/race_scene.hpp"

int main(int argc, char** argv) {
  using namespace strider;
  if (argc < 2) {
    fmt::print(stderr, "usage: bench_frame FILE...\n");
    return 2;
  }
  constexpr int frames = 200;
  const Race race(load_entrants({argv + 1, argv + argc}), {});
  for (View view : {View{1120, 630}, View{1920, 1080}, View{3840, 2160}}) {
    const auto began = std::chrono::steady_clock::now();
    for (int frame = 0; frame < frames; ++frame) {
      view.time = race.seconds() * frame / frames;
      to_pixels(race_scene(race, view));
    }
    const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - began;
    fmt::print("{}x{}: {:.1f} ms a frame\n", view.width, view.height, took.count() / frames);
  }
}
