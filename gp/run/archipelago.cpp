#include "gp/run/archipelago.hpp"

#include <algorithm>
#include <atomic>

#include "gp/search/front.hpp"

namespace strider {
namespace {

/// Gives a champion or a candidate the form in which the user gets it.
void finish(auto& entry, const AnyProblem& problem) {
  if (!problem.abilities().noisy && problem.finish(entry.solution))
    entry.cost = problem.cost(entry.solution);
}

}  // namespace

Archipelago::Archipelago(const SearchPlan& plan, const Cluster& cluster, ThreadPool& pool,
                         const Interrupt& interrupt)
    : plan_(plan), cluster_(cluster), pool_(pool) {
  for (int number = cluster.rank(); number < plan.islands.count; number += cluster.size()) {
    local_.push_back(std::make_unique<Island>(plan, number, pool, interrupt));
  }
}

template <class T>
std::vector<T> Archipelago::in_island_order(std::vector<T> local) const {
  if (cluster_.size() == 1) return local;
  std::vector<std::vector<T>> by_rank = cluster_.share(std::move(local));
  std::vector<T> all(plan_.islands.count);
  for (std::size_t i = 0; i < all.size(); ++i) {
    all[i] = std::move(by_rank[i % cluster_.size()][i / cluster_.size()]);
  }
  return all;
}

bool Archipelago::advance(const Round& round) {
  std::atomic<bool> whole = true;
  pool_.for_each(local_.size(), [&](std::size_t i) {
    if (!local_[i]->advance(round)) whole = false;
  });
  return whole;
}

Tally Archipelago::tally() const {
  Tally here;
  for (const auto& island : local_) here += island->evaluator().tally();
  Tally all;
  for (const Tally& part : cluster_.share(here)) all += part;
  return all;
}

bool Archipelago::is_sudden(std::uint64_t round) const {
  const bool here = std::ranges::any_of(
      local_, [&](const auto& island) { return island->engine().is_sudden(round); });
  return cluster_.size() == 1 ? here : std::ranges::max(cluster_.share(int{here})) > 0;
}

void Archipelago::migrate() {
  std::vector<std::string> boats;
  for (const auto& island : local_) {
    const auto population = island->engine().population();
    std::vector<Candidate> leaving;
    for (const std::size_t i : best_indices(population, plan_.islands.migrants)) {
      leaving.push_back(population[i]);
    }
    boats.push_back(to_bytes(leaving));
  }
  boats = in_island_order(std::move(boats));
  for (std::size_t i = 0; i < local_.size(); ++i) {
    std::vector<Candidate> arriving;
    const std::size_t previous = (number_of(i) + boats.size() - 1) % boats.size();
    SolutionReader(std::move(boats[previous]), plan_.problem->blank())(arriving);
    if (!arriving.empty()) local_[i]->engine().welcome(arriving);
  }
}

std::vector<IslandStatus> Archipelago::survey(bool with_census) const {
  std::vector<IslandStatus> statuses;
  statuses.reserve(local_.size());
  for (const auto& island : local_) statuses.push_back(island->status(with_census));
  return in_island_order(std::move(statuses));
}

Champion Archipelago::champion_of(int island) const {
  const int owner = island % cluster_.size();
  Champion champion;
  if (owner == cluster_.rank()) {
    champion = local_[island / cluster_.size()]->champion();
    finish(champion, *plan_.problem);
  }
  if (cluster_.size() == 1) return champion;
  SolutionReader(cluster_.share_bytes(to_bytes(champion))[owner], plan_.problem->blank())(champion);
  return champion;
}

template <class T>
std::vector<T> Archipelago::gather(const std::function<std::vector<T>(Island&)>& part) const {
  std::vector<std::string> parts;
  parts.reserve(local_.size());
  for (const auto& island : local_) parts.push_back(to_bytes(part(*island)));
  std::vector<T> all;
  for (std::string& bytes : in_island_order(std::move(parts))) {
    std::vector<T> items;
    SolutionReader(std::move(bytes), plan_.problem->blank())(items);
    all.insert(all.end(), items.begin(), items.end());
  }
  return all;
}

Champion Archipelago::stand_in() const {
  const AnyProblem& problem = *plan_.problem;
  const bool noisy = problem.abilities().noisy;
  std::vector<Candidate> field =
      gather<Candidate>([](Island& island) { return std::vector{island.evaluator().record()}; });
  std::erase_if(field, [](const Candidate& candidate) { return candidate.solution.empty(); });
  // Under noise a trial or two cannot prove that anything beats a seed.
  for (const AnySolution& seed : plan_.seeds) field.push_back({seed, noisy ? -no_cost : no_cost});
  Rng rng{Stream(plan_.seed)};
  if (field.empty()) field.push_back({problem.random(rng)});
  for (Candidate& candidate : field) {
    if (!noisy && candidate.cost == no_cost) candidate.cost = problem.cost(candidate.solution);
  }
  Candidate& best = *std::ranges::min_element(field, {}, &Candidate::cost);
  Champion champion{std::move(best.solution), noisy ? no_cost : best.cost};
  finish(champion, problem);
  return champion;
}

std::vector<MapCell> Archipelago::map() const {
  return gather<MapCell>([](Island& island) { return island.engine().map(); });
}

std::vector<Candidate> Archipelago::front() const {
  const AnyProblem& problem = *plan_.problem;
  std::vector<Candidate> front = gather<Candidate>([](Island& island) {
    return std::vector(island.engine().front().begin(), island.engine().front().end());
  });
  extend_front(front, {}, problem);
  pool_.for_each(front.size(), [&](std::size_t i) { finish(front[i], problem); });
  extend_front(front, {}, problem);
  return front;
}

std::vector<std::string> Archipelago::snapshot() {
  std::vector<std::string> states(local_.size());
  pool_.for_each(local_.size(), [&](std::size_t i) { states[i] = local_[i]->save(); });
  return states;
}

void Archipelago::restore(std::vector<std::string> snapshot, bool keep_records) {
  for (std::size_t i = 0; i < local_.size(); ++i) {
    Candidate record = std::move(local_[i]->evaluator().record());
    local_[i]->load(std::move(snapshot[i]));
    if (keep_records) local_[i]->evaluator().record() = std::move(record);
  }
}

std::vector<std::string> Archipelago::save() { return in_island_order(snapshot()); }

void Archipelago::load(std::vector<std::string> states) {
  for (std::size_t i = 0; i < local_.size(); ++i)
    local_[i]->load(std::move(states.at(number_of(i))));
}

}  // namespace strider
