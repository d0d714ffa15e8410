#include "sim/entrant.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <numeric>

#include "gp/core/error.hpp"
#include "gp/core/text.hpp"
#include "gp/store/run_folder.hpp"
#include "sim/gallery.hpp"

namespace strider {
namespace fs = std::filesystem;
namespace {

/// Every run's champion is "best.txt", so it goes by its folder's name.
std::string name_of_file(const fs::path& file) {
  if (const auto generation = generation_of_file(file.filename()))
    return "gen " + std::to_string(*generation);
  if (file.filename() != run_files::best) return file.stem();
  return fs::absolute(file).lexically_normal().parent_path().filename();
}

}  // namespace

Recording Entrant::record(std::uint64_t start) const {
  return record_episode(compile_walker(walker.programs, physics), physics, start,
                        reads_further_sensors(walker.programs));
}

Entrant load_entrant(const std::string& argument, Options settings) {
  const std::string path = solution_path(argument);
  if (path != argument && !fs::exists(path)) {
    throw InputError(argument + ": this folder has no " + run_files::best +
                     "; name a walker file, or the folder of a run that has a champion");
  }
  Entrant entrant = make_entrant(name_of_file(path), open_walker(path), std::move(settings));
  entrant.path = path;
  return entrant;
}

Entrant make_entrant(std::string name, const Source& source, Options settings) {
  const Physics physics = Physics::read(settings, physics_in(source));
  settings.refuse_unknown();
  return {std::move(name), source.name, parse_walker(source, physics.anatomy()), physics};
}

std::vector<Entrant> load_entrants(const std::vector<std::string>& arguments,
                                   const Options& settings, std::vector<std::string>* refusals) {
  std::vector<Entrant> entrants;
  std::vector<std::string> loaded;
  std::map<std::string, int> bearers;
  for (const std::string& argument : arguments) {
    try {
      ++bearers[entrants.emplace_back(load_entrant(argument, settings)).name];
      loaded.push_back(argument);
    } catch (const InputError& error) {
      if (refusals == nullptr) throw;
      if (!std::ranges::contains(*refusals, error.what())) refusals->emplace_back(error.what());
    }
  }
  for (std::size_t i = 0; i < entrants.size(); ++i) {
    if (bearers[entrants[i].name] > 1) entrants[i].name = loaded[i];
  }
  return entrants;
}

std::vector<std::string> champion_paths(const std::string& folder, std::size_t most) {
  std::vector<std::string> all;
  const fs::path hall = fs::path(folder) / run_files::hall_of_fame;
  for (const std::uint64_t generation : generations_in(hall))
    all.push_back(hall / generation_file(generation));
  if (all.size() <= most) return all;
  std::vector<std::string> chosen(most);
  for (std::size_t i = 0; i < most; ++i) chosen[i] = all[i * (all.size() - 1) / (most - 1)];
  return chosen;
}

std::string remark_on_record(const Entrant& entrant, const WalkerScore& score) {
  if (!entrant.has_record() || score.first_start != 1 ||
      std::ssize(score.values) != entrant.walker.recorded->starts) {
    return "";
  }
  const std::string discrepancy = score_discrepancy(*entrant.walker.recorded, score);
  return discrepancy.empty() ? "" : entrant.path + ": " + discrepancy;
}

std::uint64_t median_start(const Score& score) {
  std::vector<std::size_t> order(score.values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return std::pair(score.values[i], i); });
  return 1 + order[(order.size() - 1) / 2];
}

std::uint64_t median_start(const WalkerScore& score) {
  Score distances;
  for (const Episode& episode : score.episodes) distances.values.push_back(episode.distance);
  return score.first_start - 1 + median_start(distances);
}

std::optional<std::uint64_t> read_start(Options& options) {
  return options.optional_integer("start", {0, 1'000'000'000'000'000}, "one start, by its number");
}

}  // namespace strider
