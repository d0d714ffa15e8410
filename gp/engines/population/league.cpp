#include "gp/engines/population/league.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "gp/operators/nondominated.hpp"

namespace strider {

std::vector<double> assess(Member& member, const Cases& cases, Evaluator& evaluator) {
  std::vector<double> merits;
  double cost = 0;
  double failures = 0;
  for (const Evaluation& trial : evaluator.trials(member.solution, cases)) {
    merits.push_back(trial.outcome.cost + cases.caution * trial.outcome.penalty);
    cost += trial.outcome.cost;
    failures += trial.outcome.failed ? 1 : 0;
  }
  member.cost = comparable(cost / cases.count);
  member.merit = comparable(mean(merits));
  member.objectives = {failures / cases.count};
  member.missed_cases = 0;
  return merits;
}

void Lineage::follow(const Member& child, double ahead) {
  // A close contest goes to the child, so that structure can drift.
  if (ahead > -1) head = child;
  head.age = child.age;
  defeats_ = ahead < -3 ? defeats_ + 1 : 0;
  if (defeats_ == 2) {
    head.method = head.method == Method::gradient ? Method::covariance : Method::gradient;
    defeats_ = 0;
  }

  constexpr double least_gain = 0.007;  // of the cost
  trend_ = std::isfinite(trend_) ? std::lerp(trend_, head.cost, 0.4) : head.cost;
  ++idle_;
  if (trend_ + least_gain * std::abs(trend_) >= record_) return;
  record_ = trend_;
  idle_ = 0;
}

Member Ladder::enter(Member member, int rivals) {
  constexpr int highest = 12;
  const auto height = static_cast<std::size_t>(std::clamp(member.age, 1, highest));
  rungs_.resize(std::max(rungs_.size(), height));
  Rung& rung = rungs_[height - 1];
  if (rung.holder.empty() || member.merit < rung.holder.merit) rung.holder = std::move(member);
  return ++rung.entrants >= rivals ? std::exchange(rung, {}).holder : Member();
}

Member Ladder::take_oldest() {
  for (Rung& rung : rungs_ | std::views::reverse) {
    if (!rung.holder.empty()) return std::exchange(rung, {}).holder;
  }
  return {};
}

std::vector<Individual> Ladder::members() const {
  std::vector<Individual> all;
  for (const Rung& rung : rungs_) {
    if (!rung.holder.empty()) all.push_back(rung.holder);
  }
  return all;
}

void join_front(std::vector<Individual>& front, const Member& member, const AnyProblem& problem) {
  constexpr std::size_t most = 24;
  extend_front(front, std::array<Individual, 1>{member}, problem);
  if (front.size() <= most) return;
  // Of the two that are nearest in size, the dearer one goes.
  const auto ratio = [&](std::size_t i) {
    return static_cast<double>(problem.size(front[i].solution) + 1) /
           static_cast<double>(problem.size(front[i - 1].solution) + 1);
  };
  const std::size_t i = std::ranges::min(std::views::iota(1UZ, front.size()), {}, ratio);
  front.erase(front.begin() + i - (front[i].cost < front[i - 1].cost ? 1 : 0));
}

}  // namespace strider
