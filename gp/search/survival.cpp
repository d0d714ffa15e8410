#include "gp/search/survival.hpp"

#include <algorithm>
#include <numeric>

namespace strider {

double mean_distance(std::span<const Candidate> members, const AnyProblem& problem) {
  double sum = 0;
  for (std::size_t i = 1; i < members.size(); ++i)
    sum += problem.distance(members[i - 1].solution, members[i].solution);
  return sum / static_cast<double>(members.size() - 1);
}

std::vector<Candidate> spread_survivors(std::vector<Candidate> field, std::size_t count,
                                        double radius, const AnyProblem& problem) {
  std::vector<double> room(field.size(), no_cost);  // the distance to the nearest survivor
  const auto rank = [&](std::size_t i) {
    return room[i] > radius ? std::pair(-no_cost, field[i].cost)
                            : std::pair(-room[i], field[i].cost);
  };
  std::vector<std::size_t> waiting(field.size());
  std::iota(waiting.begin(), waiting.end(), 0);
  std::vector<Candidate> survivors;
  while (true) {
    const auto next = std::ranges::min_element(waiting, {}, rank);
    survivors.push_back(std::move(field[*next]));
    if (survivors.size() == count) return survivors;
    waiting.erase(next);
    for (const std::size_t i : waiting)
      room[i] = std::min(room[i], problem.distance(survivors.back().solution, field[i].solution));
  }
}

}  // namespace strider
