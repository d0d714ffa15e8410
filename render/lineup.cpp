#include "render/lineup.hpp"

#include <algorithm>

#include "gp/core/error.hpp"
#include "gp/core/text.hpp"
#include "gp/store/run_folder.hpp"
#include "render/crowd.hpp"
#include "render/strobe.hpp"

namespace strider {
namespace fs = std::filesystem;
namespace {

bool is_folder(const std::string& name) { return solution_path(name) != name; }

}  // namespace

Lineup::Lineup(ReplayRequest request, ThreadPool& pool)
    : request_(std::move(request)), pool_(pool), seen_(stamps()) {
  if (request_.shows_progress) {
    if (std::ranges::none_of(request_.arguments, is_folder))
      throw InputError(std::string(request_.follow ? "--follow" : "--progress") +
                       ": name the folder of a run");
    read_progress();
  }
  if (!is_waiting()) load();
}

std::string Lineup::title() const {
  std::vector<std::string> names;
  names.reserve(race_.runners.size());
  for (const Runner& runner : race_.runners) names.push_back(runner.name);
  if (race_.generation) names = {"generation " + std::to_string(*race_.generation)};
  return names.empty() ? "waiting for the first champion"
                       : join(names, ", ") + " - " + race_.start.caption();
}

Scene Lineup::frame(const View& view) const {
  return race_scene(race_, view, request_.shows_progress ? &progress_ : nullptr);
}

Scene Lineup::still(View view, const Excerpt& excerpt) const {
  if (race_.generation || request_.shows_progress || view.shows_formulas)
    return Show::still(view, excerpt);
  return strobe_scene(race_, view.width, view.height, excerpt);
}

void Lineup::read_progress() {
  const fs::path folder = *std::ranges::find_if(request_.arguments, is_folder);
  std::error_code missing;
  const auto written = fs::last_write_time(folder / run_files::history, missing);
  if (written == progress_seen_) return;
  progress_ = RunProgress::read(folder);
  progress_seen_ = written;
}

Lineup::Stamps Lineup::stamps() const {
  Stamps stamps;
  for (const std::string& argument : request_.arguments) {
    const std::string path = solution_path(argument);
    if (path != argument && !request_.follow) continue;
    std::error_code missing;
    stamps.emplace_back(fs::last_write_time(path, missing), fs::file_size(path, missing));
  }
  return stamps;
}

bool Lineup::is_waiting() const {
  return request_.follow && std::ranges::any_of(request_.arguments, [](const fs::path& folder) {
           return exists(folder / run_files::lock) && !exists(folder / run_files::best);
         });
}

std::vector<std::string> Lineup::champions() const {
  constexpr std::size_t most = 8;
  return champion_paths(fs::path(solution_path(request_.arguments[0])).parent_path(), most);
}

/// Only the first load looks for the median start. Later ones keep the start, so that an edit or a
/// new champion is seen at once, and under the same conditions.
void Lineup::load() {
  const std::vector<std::string> files = shows_champions_ ? champions() : request_.arguments;
  entrants_ = request_.generation && !shows_champions_
                  ? load_generation(files[0], *request_.generation, request_.settings)
                  : load_entrants(files, request_.settings);
  const auto choosers = std::span(entrants_).first(request_.generation ? 1 : entrants_.size());
  line_up(race_.runners.empty() ? choose_start(choosers, request_.start, pool_)
                                : StartChoice{race_.start.number});
}

void Lineup::line_up(StartChoice start) {
  race_ = request_.generation && !shows_champions_
              ? crowd_of(entrants_, std::move(start), *request_.generation)
              : Race(entrants_, std::move(start));
}

void Lineup::reload() {
  try {
    load();
    trouble_.clear();
  } catch (const InputError& error) {
    trouble_ = error.what();
  }
}

bool Lineup::refresh() {
  try {
    if (request_.follow) read_progress();
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the run may be replacing a file
  }
  const Stamps now = stamps();
  if (now == seen_ || is_waiting()) return false;
  seen_ = now;
  reload();
  return true;
}

void Lineup::move_start(int by) {
  if (entrants_.empty() || (by < 0 && race_.start.number == 0)) return;
  line_up({race_.start.number + by});
}

bool Lineup::toggle_champions() {
  if (!shows_champions_ && champions().empty()) return false;
  shows_champions_ = !shows_champions_;
  reload();
  return true;
}

}  // namespace strider
