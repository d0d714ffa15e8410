#include "render/lineup.hpp"

#include <algorithm>

#include "gp/core/error.hpp"
#include "gp/store/run_folder.hpp"

namespace strider {
namespace fs = std::filesystem;

Lineup::Lineup(ReplayRequest request, ThreadPool& pool)
    : request_(std::move(request)), pool_(pool), seen_(stamps()) {
  const auto is_folder = [](const std::string& name) { return solution_path(name) != name; };
  if (request_.follow && std::ranges::none_of(request_.arguments, is_folder)) {
    throw InputError("--follow: name the folder of a run");
  }
  if (!is_waiting()) load();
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
  entrants_ = load_entrants(files, request_.settings);
  race_ = Race(entrants_, race_.runners.empty() ? choose_start(entrants_, request_.start, pool_)
                                                : StartChoice{race_.start.number});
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
  const Stamps now = stamps();
  if (now == seen_ || is_waiting()) return false;
  seen_ = now;
  reload();
  return true;
}

void Lineup::move_start(int by) {
  if (entrants_.empty() || (by < 0 && race_.start.number == 0)) return;
  race_ = Race(entrants_, {race_.start.number + by});
}

bool Lineup::toggle_champions() {
  if (!shows_champions_ && champions().empty()) return false;
  shows_champions_ = !shows_champions_;
  reload();
  return true;
}

}  // namespace strider
