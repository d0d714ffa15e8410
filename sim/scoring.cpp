#include "sim/scoring.hpp"

namespace strider {

WalkerScore score_walker(const Forest& programs, const Physics& physics, ThreadPool& pool,
                         int starts, std::uint64_t first_start, const Interrupt& interrupt) {
  const Code code = compile_walker(programs, physics);
  std::vector<Episode> episodes(starts);
  pool.for_each(starts, [&](std::size_t i) {
    interrupt.check();
    episodes[i] = run_episode(code, physics, first_start + i);
  });
  std::vector<double> values;
  std::uint64_t falls = 0;
  for (const Episode& episode : episodes) {
    values.push_back(episode.value(physics));
    falls += episode.fell ? 1 : 0;
  }
  return {Score::of(std::move(values), falls), first_start, std::move(episodes)};
}

}  // namespace strider
