#include "render/walker_report.hpp"

#include <fmt/format.h>

#include "gp/app/page.hpp"
#include "gp/picture/painter.hpp"
#include "render/footfall.hpp"
#include "render/strobe.hpp"
#include "sim/program_text.hpp"

namespace strider {
namespace fs = std::filesystem;
namespace {

constexpr int page_width = 960;
constexpr double longest_shown = 10;  // s

void add_film(Page& page, const Race& race) {
  constexpr int rate = 30;
  const double seconds = std::min(race.seconds(), longest_shown) + 1;
  std::vector<Scene> frames(static_cast<std::size_t>(seconds * rate));
  for (std::size_t i = 0; i < frames.size(); ++i) {
    frames[i] = race_scene(race, {page_width, 380, static_cast<double>(i) / rate});
  }
  page.animation(frames, rate);
}

void add_champion(Page& page, const fs::path& folder, ThreadPool& pool) {
  const std::vector<Entrant> champion{load_entrant(folder)};
  const Race race(champion, choose_start(champion, {}, pool));
  page.heading("The champion");
  add_film(page, race);
  page.paragraph("On " + race.start.caption() + ": " + race.runners[0].outcome() + '.');
  for (const std::string& remark : race.start.remarks) page.paragraph(remark);
  page.heading("Its gait");
  page.picture(to_svg(strobe_scene(race, page_width, 250)), "The gait, as under a strobe light");
  page.picture(to_svg(footfall_scene(race.runners[0], longest_shown)),
               "When each foot touches the ground");
}

void add_programs(Page& page, const Entrant& champion) {
  const Forest& programs = champion.walker.programs;
  page.heading("The champion's programs");
  page.paragraph(fmt::format(
      "{} nodes. Outputs are clamped to [-1, 1], and x is measured from the centre of mass.",
      node_count(programs)));
  page.code(program_text(programs, champion.physics, Notation::infix));
  page.folded_code("As a walker file", program_text(programs, champion.physics, Notation::sexpr));
}

void add_hall_of_fame(Page& page, const fs::path& folder, ThreadPool& pool) {
  constexpr std::size_t most_shown = 8;
  constexpr int starts = 32;
  const std::vector<Entrant> champions = load_entrants(champion_paths(folder, most_shown));
  if (champions.empty()) return;
  std::vector<std::vector<std::string>> rows{{"file", "nodes", "score", "falls"}};
  for (const Entrant& champion : champions) {
    const WalkerScore score =
        score_walker(champion.walker.programs, champion.physics, pool, starts);
    rows.push_back({fs::path(champion.path).lexically_relative(folder),
                    std::to_string(node_count(champion.walker.programs)),
                    fmt::format("{:.2f} {} ± {:.2f}", score.mean, champion.physics.unit(),
                                score.standard_error),
                    fmt::format("{} of {}", score.failures, starts)});
  }
  page.heading("Hall of fame");
  page.paragraph(
      fmt::format("Champions from the first to the last, on {} scoring starts.", starts));
  page.table(rows);
  const int height = 170 * static_cast<int>(champions.size());
  page.picture(to_svg(strobe_scene(Race(champions, {}), page_width, height)),
               "Each champion's gait");
}

}  // namespace

ReportSections walker_report() {
  return {add_champion, [](Page& page, const fs::path& folder, ThreadPool& pool) {
            add_programs(page, load_entrant(folder));
            add_hall_of_fame(page, folder, pool);
          }};
}

}  // namespace strider
