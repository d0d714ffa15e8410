#include "gp/engines/population/downsizing.hpp"

#include <algorithm>
#include <stdexcept>

#include "gp/engines/population/league.hpp"
#include "gp/operators/reshaping.hpp"

namespace strider {

AnySolution downsized(AnySolution solution, std::size_t size, Evaluator& evaluator, Stream stream) {
  constexpr int age = 6;
  constexpr int last_stints = 4;        // at the full cut, of which the best counts
  constexpr std::size_t tunable = 400;  // nodes; more are too many for a stint to mend
  const AnyProblem& problem = evaluator.problem();
  const Training training{.longest_stint = 48};
  Rng rng(stream / 0);
  std::uint64_t round = 0;
  const auto child_of = [&](Member parent, Method method) {
    const std::size_t next = std::max(size, problem.size(parent.solution) * 5 / 6);
    if (is_reshaped(age, method))
      grow(parent, {}, {.constants = Training::new_constants(age)}, evaluator, rng);
    Stint stint(parent, age, next, method, true);
    for (; !stint.is_over(training); ++round)
      stint.advance(evaluator, training, round, stream / 1 / round);
    Member child{stint.current(problem), age, method};
    if (problem.presenter.finish) problem.presenter.finish(child.solution);
    assess(child, training.test_for(age, 0), evaluator);
    return child;
  };
  const auto better = [](const Member& a, const Member& b) { return b.merit < a.merit ? b : a; };

  Member member{std::move(solution)};
  cut(member, std::max(size, tunable), 0, evaluator, rng);
  const Member by_gradient = child_of(member, Method::gradient);
  member = better(by_gradient, child_of(member, Method::covariance));
  while (problem.size(member.solution) > size) {
    const std::size_t before = problem.size(member.solution);
    member = child_of(member, member.method);
    if (problem.size(member.solution) >= before)
      throw std::logic_error("the variation \"drop\" cannot reach that size");
  }
  for (int stint = 1; stint < last_stints; ++stint)
    member = better(member, child_of(member, member.method));
  return member.solution;
}

}  // namespace strider
