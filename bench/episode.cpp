// How close an episode comes to a bare Box2D loop that only replays its recorded forces.
// Usage: bench_episode WALKER_FILE, or bench_episode --worms for time against the number of parts.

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

/// Worms of ever more nodes, each of whose muscles follows its own node.
void time_worms() {
  for (int nodes = 4; std::cmp_less_equal(nodes, most_body_nodes); nodes *= 2) {
    Body worm;
    std::string hinges;
    std::string sticks;
    for (int i = 0; i < nodes; ++i) {
      worm.nodes.push_back({.at = {-0.6 * i, 0.105}, .mass = 1});
      if (i == 0) continue;
      worm.sticks.push_back({.ends = {i, i - 1}, .push = 60});
      sticks += fmt::format("(*(R 0.3)(U(N {})))", i);
      if (i == 1) continue;
      worm.hinges.push_back(
          {.at = i - 1, .arms = {i - 2, i}, .range = 1, .damping = 1, .torque = 15});
      hinges += fmt::format("(*(T(F {}))(-(R 1)(Y(N {}))))", i % 2, i);
    }
    const Physics physics = Physics().with(worm);
    const Code code =
        compile_walker(parse_walker({"worm", hinges + sticks}, worm).programs, physics);
    std::vector<double> seconds;
    for (std::uint64_t number = 1; number <= 21; ++number)
      seconds.push_back(cpu_seconds([&] { run_episode(code, physics, number); }));
    const double episode = 1000 * quantile(seconds, 0.5);
    const auto parts =
        static_cast<double>(worm.nodes.size() + worm.sticks.size() + worm.hinges.size());
    fmt::print("{:2} nodes, {:3} parts: {:.1f} ms an episode, {:.2f} ms a part\n", nodes, parts,
               episode, episode / parts);
  }
}

}  // namespace
}  // namespace strider

int main(int argc, char** argv) {
  if (argc != 2) {
    fmt::print(stderr, "usage: bench_episode WALKER_FILE | --worms\n");
    return 2;
  }
  std::string_view(argv[1]) == "--worms" ? strider::time_worms()
                                         : strider::compare(strider::load_walker(argv[1]));
}
