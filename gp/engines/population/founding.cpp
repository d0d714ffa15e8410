#include "gp/engines/population/founding.hpp"

#include "gp/operators/breeding.hpp"
#include "gp/operators/survival.hpp"

namespace strider {
namespace {

Individual random_member(const AnyProblem& problem, std::size_t room, Stream stream) {
  Rng rng(stream);
  Individual member(problem.blank);
  if (room == 0 || vary(member.solution, "found", problem, {problem.blank, rng, room}) == 0)
    member.solution = problem.random(rng);
  member.origin = {stream.key()};
  return member;
}

}  // namespace

std::vector<Individual> random_founders(std::size_t count, std::size_t room, const Cases& cases,
                                        Evaluator& evaluator, Stream stream) {
  std::vector<Individual> field(count);
  evaluator.evaluate(field, cases, [&](std::size_t slot) {
    field[slot] = random_member(evaluator.problem(), room, stream / slot);
  });
  return field;
}

Member best_leap(const Individual& parent, std::size_t count, const Cases& cases,
                 Evaluator& evaluator, Stream stream) {
  std::vector<Individual> field(count, parent);
  evaluator.evaluate(field, cases, [&](std::size_t slot) {
    Rng rng(stream / slot);
    Individual& child = field[slot];
    child.origin = parent.heir((stream / slot).key());
    child.origin.made_by =
        vary(child.solution, "leap", evaluator.problem(), {parent.solution, rng});
  });
  return {fittest(field), grown_age};
}

Member quiet_founder(std::size_t count, const AnyProblem& problem, Stream stream) {
  Individual founder = random_member(problem, 0, stream / 0);
  if (!problem.parameters.probe) return {founder, 0, Method::covariance};
  const Probe probe = problem.parameters.probe(founder.solution);
  std::vector<double> constants = probe.constants(founder.solution);
  for (std::size_t slot = 1; slot < count; ++slot) {
    Individual other = random_member(problem, 0, stream / slot);
    if (probe.constants(other.solution).size() <= constants.size()) continue;
    founder = std::move(other);
    constants = probe.constants(founder.solution);
  }
  for (double& constant : constants) constant /= 20;
  problem.parameters.set(founder.solution, constants);
  return {founder, 0, Method::covariance};
}

}  // namespace strider
