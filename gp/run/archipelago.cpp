#include "gp/run/archipelago.hpp"

#include <algorithm>
#include <atomic>

#include "gp/operators/nondominated.hpp"
#include "gp/operators/survival.hpp"

namespace strider {
namespace {

/// Gives a champion or a candidate the form in which the user gets it.
void finish(auto& entry, const AnyProblem& problem) {
  if (problem.objective.noisy || !problem.presenter.finish) return;
  problem.presenter.finish(entry.solution);
  entry.cost = problem.objective.cost(entry.solution);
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
  const bool here =
      std::ranges::any_of(local_, [&](const auto& island) { return island->is_sudden(round); });
  return cluster_.size() == 1 ? here : std::ranges::max(cluster_.share(int{here})) > 0;
}

void Archipelago::migrate() {
  std::vector<std::string> messages;
  for (const auto& island : local_) {
    const auto population = island->engine().population();
    std::vector<Individual> leaving;
    for (const std::size_t i : best_indices(population, plan_.islands.migrants)) {
      leaving.push_back(population[i]);
    }
    messages.push_back(to_bytes(leaving));
  }
  messages = in_island_order(std::move(messages));
  for (std::size_t i = 0; i < local_.size(); ++i) {
    std::vector<Individual> arriving;
    const std::size_t previous = (number_of(i) + messages.size() - 1) % messages.size();
    SolutionReader(std::move(messages[previous]), plan_.problem->blank)(arriving);
    if (!arriving.empty()) local_[i]->engine().receive_migrants(arriving);
  }
}

std::vector<IslandStatus> Archipelago::survey(bool with_summary) const {
  std::vector<IslandStatus> statuses;
  statuses.reserve(local_.size());
  for (const auto& island : local_) statuses.push_back(island->status(with_summary));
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
  SolutionReader(cluster_.share_bytes(to_bytes(champion))[owner], plan_.problem->blank)(champion);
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
    SolutionReader(std::move(bytes), plan_.problem->blank)(items);
    all.insert(all.end(), items.begin(), items.end());
  }
  return all;
}

void Archipelago::keep_births() {
  for (const auto& island : local_) island->keep_births();
}

void Archipelago::report_births(Pedigree& pedigree, std::uint64_t generation) {
  if (cluster_.size() == 1) {
    for (const auto& island : local_) pedigree.add(island->births(), generation);
    return;
  }
  auto births = gather<Birth>([](Island& island) { return std::exchange(island.births(), {}); });
  pedigree.add(births, generation);
}

std::vector<std::uint64_t> Archipelago::living() const {
  return gather<std::uint64_t>([](Island& island) {
    std::vector<std::uint64_t> ids = island.engine().living();
    ids.push_back(island.engine().best_id());
    return ids;
  });
}

std::vector<Individual> Archipelago::sample(std::size_t most, bool founders) const {
  const auto spaced = [&](std::span<const Individual> members) {
    const std::vector<std::size_t> ranking = best_indices(members, members.size());
    std::vector<Individual> chosen(std::min(most, members.size()));
    for (std::size_t i = 0; i < chosen.size(); ++i)
      chosen[i] = members[ranking[i * members.size() / chosen.size()]];
    return chosen;
  };
  return spaced(gather<Individual>([&](Island& island) {
    const auto population = island.engine().population();
    if (!founders || island.births().size() <= population.size()) return spaced(population);
    std::vector<Individual> born;
    for (const Birth& birth : island.births()) born.emplace_back(birth.solution, birth.cost);
    return spaced(born);
  }));
}

Champion Archipelago::stand_in() const {
  const AnyProblem& problem = *plan_.problem;
  const bool noisy = problem.objective.noisy;
  std::vector<Individual> field =
      gather<Individual>([](Island& island) { return std::vector{island.evaluator().record()}; });
  std::erase_if(field, [](const Individual& candidate) { return candidate.solution.empty(); });
  if (!problem.objective.slow) {
    // Under noise a trial or two cannot prove that anything beats a seed.
    for (const AnySolution& seed : plan_.seeds) field.push_back({seed, noisy ? -no_cost : no_cost});
    Rng rng{Stream(plan_.seed)};
    if (field.empty()) field.push_back({problem.random(rng)});
    for (Individual& candidate : field) {
      if (!noisy && candidate.cost == no_cost)
        candidate.cost = problem.objective.cost(candidate.solution);
    }
  }
  if (field.empty()) return {};
  const Individual& best = *std::ranges::min_element(field, {}, &Individual::feasible_cost);
  Champion champion{best.solution, noisy ? no_cost : best.feasible_cost()};
  finish(champion, problem);
  return champion;
}

std::vector<MapCell> Archipelago::map() const {
  return gather<MapCell>([](Island& island) { return island.engine().map(); });
}

std::vector<Individual> Archipelago::front() const {
  const AnyProblem& problem = *plan_.problem;
  std::vector<Individual> front = gather<Individual>([](Island& island) {
    std::vector own(std::from_range, island.engine().front());
    own.append_range(island.evaluator().leftovers());
    return own;
  });
  // A noisy front is shown by size alone. Its failures have lowered its members' values already.
  if (problem.objective.noisy) {
    for (Individual& member : front) member.objectives.clear();
  }
  extend_front(front, {}, problem);
  std::erase_if(front, [](const Individual& member) { return member.violation > 0; });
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
    Individual record = std::move(local_[i]->evaluator().record());
    local_[i]->load(std::move(snapshot[i]));
    if (keep_records) local_[i]->evaluator().record() = std::move(record);
  }
}

std::vector<StoredIsland> Archipelago::store(bool has_begun) {
  std::vector<StoredIsland> stored(local_.size());
  pool_.for_each(local_.size(), [&](std::size_t i) { stored[i] = local_[i]->store(has_begun); });
  return in_island_order(std::move(stored));
}

bool Archipelago::open(std::vector<StoredIsland> stored, std::uint64_t generation) {
  int exact = 1;
  for (std::size_t i = 0; i < local_.size(); ++i)
    exact &= local_[i]->open(std::move(stored.at(number_of(i))), generation) ? 1 : 0;
  return std::ranges::min(cluster_.share(exact)) > 0;
}

}  // namespace strider
