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

constexpr double longest_shown = 10;  // s

bool is_phone(int width) { return width < 600; }

void add_film(Page& page, const Race& race, int width) {
  const int rate = is_phone(width) ? 20 : 30;
  const double seconds = race.seconds() > longest_shown ? longest_shown : race.seconds() + 1;
  std::vector<Scene> frames(static_cast<std::size_t>(seconds * rate));
  for (std::size_t i = 0; i < frames.size(); ++i) {
    frames[i] =
        race_scene(race, {width, is_phone(width) ? 520 : 380, static_cast<double>(i) / rate});
  }
  page.animation(frames, rate);
}

void add_champion(Page& page, const fs::path& folder, ThreadPool& pool) {
  const std::vector<Entrant> champion{load_entrant(folder)};
  const Race race(champion, choose_start(champion, {}, pool));
  page.heading("The champion");
  page.for_each_width([&](int width) { add_film(page, race, width); });
  page.paragraph("On " + race.start.caption() + ": " + race.runners[0].outcome() + '.');
  if (race.seconds() > longest_shown) {
    page.paragraph(fmt::format("The film and the footfalls show only the first {} s of {:.4g} s.",
                               longest_shown, race.seconds()));
  }
  for (const std::string& remark : race.start.remarks) page.paragraph(remark);
  page.heading("Its gait");
  page.for_each_width([&](int width) {
    page.picture(to_svg(strobe_scene(race, width, is_phone(width) ? 140 : 250)),
                 "The gait, as under a strobe light");
    page.picture(to_svg(footfall_scene(race.runners[0], longest_shown, width)),
                 "When each foot touches the ground");
  });
}

void add_programs(Page& page, const Entrant& champion) {
  const Forest& programs = champion.walker.programs;
  page.heading("The champion's programs");
  page.paragraph(fmt::format(
      "{} nodes. Outputs are clamped to [-1, 1], and x is measured from the centre of mass.",
      node_count(programs)));
  page.code(program_text(programs, champion.physics, Notation::infix));
  page.paragraph("As a walker file:");
  page.file("walker.txt", read_source(champion.path, largest_walker_file).text);
}

void add_hall_of_fame(Page& page, const fs::path& folder, ThreadPool& pool) {
  constexpr std::size_t most_shown = 8;
  constexpr int starts = 32;
  const std::vector<Entrant> champions = load_entrants(champion_paths(folder, most_shown));
  if (champions.empty()) return;
  std::vector<std::vector<std::string>> rows{{"file", "nodes", "score", "falls"}};
  Race race;
  for (const Entrant& champion : champions) {
    const WalkerScore score =
        score_walker(champion.walker.programs, champion.physics, pool, starts);
    race.runners.emplace_back(champion, median_start(score));
    rows.push_back({fs::path(champion.path).lexically_relative(folder),
                    std::to_string(node_count(champion.walker.programs)),
                    fmt::format("{:.2f} {} ± {:.2f}", score.mean, champion.physics.unit(),
                                score.standard_error),
                    fmt::format("{} of {}", score.failures, starts)});
  }
  page.heading("Hall of fame");
  page.paragraph(
      fmt::format("Champions from the first to the last, on {} scoring starts. Each is drawn on "
                  "its own median start.",
                  starts));
  page.table(rows);
  page.for_each_width([&](int width) {
    const int height = (is_phone(width) ? 130 : 170) * static_cast<int>(champions.size());
    page.picture(to_svg(strobe_scene(race, width, height)), "Each champion's gait");
  });
}

std::string portrait_of(const fs::path& file, const Score& score) {
  return to_svg(
      strobe_scene(Race(std::array{load_entrant(file)}, {median_start(score)}), 470, 170));
}

}  // namespace

ReportSections walker_report() {
  return {add_champion,
          [](Page& page, const fs::path& folder, ThreadPool& pool) {
            add_programs(page, load_entrant(folder));
            add_hall_of_fame(page, folder, pool);
          },
          portrait_of};
}

}  // namespace strider
