// How close an episode comes to a bare Box2D loop that only replays its recorded forces.
// Usage: bench_episode WALKER_FILE

#include "sim/episode.hpp"

#include <fmt/format.h>

#include <ctime>

#include "gp/core/statistics.hpp"
#include "sim/rig.hpp"
#include "sim/walker_file.hpp"

namespace strider {
namespace {

using Forces = std::vector<std::vector<b2Vec2>>;

Forces record_forces(const Recording& recording, const Physics& physics, const Start& start) {
  Rig rig(physics, start);
  Forces forces;
  for (int step = 0; step < recording.episode.steps; ++step) {
    for (int i = 0; i < physics.substeps; ++i)
      rig.substep(forces.emplace_back(std::from_range, rig.forces(recording.frames[step].outputs)));
  }
  return forces;
}

double replay(const Forces& forces, const Physics& physics, const Start& start) {
  Rig rig(physics, start);
  for (const std::vector<b2Vec2>& force : forces) rig.substep(force);
  return rig.position(0).x;
}

double cpu_seconds(auto work) {
  const std::clock_t began = std::clock();
  work();
  return static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
}

void compare(const Walker& walker) {
  std::vector<double> ratios;
  std::vector<double> substep_microseconds;
  for (std::uint64_t number = 1; number <= 500; ++number) {
    const Start start = Start::numbered(number, walker.physics);
    const auto forces = record_forces(
        record_episode(compile_walker(walker.programs, walker.physics), walker.physics, number),
        walker.physics, start);
    double ours = 0;
    double bare = 0;
    const double our_time = cpu_seconds([&] {
      ours = run_episode(compile_walker(walker.programs, walker.physics), walker.physics, number)
                 .distance;
    });
    const double bare_time = cpu_seconds([&] { bare = replay(forces, walker.physics, start); });
    if (ours != bare) throw std::logic_error("the replay took another course");
    ratios.push_back(bare_time / our_time);
    substep_microseconds.push_back(1e6 * our_time / static_cast<double>(forces.size()));
  }
  fmt::print("{:.3f} us a sub-step, compiling included: {:.1f} % of the bare loop's rate\n",
             quantile(substep_microseconds, 0.5), 100 * quantile(ratios, 0.5));
}

}  // namespace
}  // namespace strider

int main(int argc, char** argv) {
  if (argc != 2) {
    fmt::print(stderr, "usage: bench_episode WALKER_FILE\n");
    return 2;
  }
  strider::compare(strider::load_walker(argv[1]));
}
