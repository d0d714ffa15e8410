#include "gp/app/ancestry/ancestry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "gp/core/error.hpp"
#include "gp/core/text.hpp"

namespace strider {
namespace {

constexpr std::uint64_t final_form = 1;  // the id of the step that add_final_form() adds

/// The champion may have been tuned, pruned or rounded since it was a member of the population.
void add_final_form(std::vector<Ancestor>& line, const std::string& champion,
                    std::uint64_t generation, const AnyProblem& problem) {
  AnySolution solution = problem.presenter.parse({"the checkpoint", champion});
  if (!problem.objective.noisy && problem.presenter.finish) problem.presenter.finish(solution);
  Ancestor& last = line.back();
  const double cost = problem.objective.noisy ? last.cost : problem.objective.cost(solution);
  const bool is_same = last.solution.empty() ? cost == last.cost
                                             : problem.presenter.print(last.solution) ==
                                                   problem.presenter.print(solution);
  if (is_same) {
    last.solution = solution;
    return;
  }
  Ancestor final{{final_form, last.id, Origin::tuning, cost, solution}, generation};
  final.uses = kinds_in(final.made_by, problem);
  if (const double gain = last.cost - cost; std::isfinite(gain)) final.gains.back() = gain;
  line.push_back(std::move(final));
}

/// A step's new gain is shared out as its recorded one was.
void score_again(std::vector<Ancestor>& line, int cases, Evaluator& evaluator) {
  for (std::size_t i = 0; i < line.size(); ++i) {
    Ancestor& step = line[i];
    step.cost = step.solution.empty() ? no_cost : 0;
    if (step.solution.empty()) continue;
    for (const Evaluation& trial : evaluator.trials(step.solution, {Purpose::scoring, 0, cases}))
      step.cost += trial.outcome.cost / cases;
    ByKind weights = step.gains;
    for (double& weight : weights) weight = std::abs(weight);
    if (total(weights) == 0) weights = step.uses;
    const double share = i == 0 ? 0 : (line[i - 1].cost - step.cost) / total(weights);
    for (std::size_t kind = 0; kind < weights.size(); ++kind)
      step.gains[kind] = std::isfinite(share) ? share * weights[kind] : 0;
  }
}

std::string operators_of(const Ancestor& step, const AnyProblem& problem) {
  if (step.parent == 0) return "founder";
  if (step.id == final_form && step.steps == 1) return "tuning, to its final form";
  const ByKind kinds = kinds_in(step.made_by, problem);
  std::vector<std::string> names;
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    if (kinds[kind] > 0) names.emplace_back(operator_kinds[kind]);
  }
  const std::string all = names.empty() ? "copy" : join(names, " + ");
  return step.steps == 1 ? all : fmt::format("{} steps: {}", step.steps, all);
}

std::string change_of(const AnySolution& parent, const AnySolution& child,
                      const AnyProblem& problem) {
  if (problem.presenter.change) return problem.presenter.change(parent, child);
  const std::string old_text = problem.presenter.print(parent);
  const std::string new_text = problem.presenter.print(child);
  const auto differences = [](const auto& a, const auto& b) {
    return std::ranges::count_if(std::views::zip(a, b),
                                 [](const auto& both) { return get<0>(both) != get<1>(both); });
  };
  // A text of one word, such as a string of bits, has a place for each letter.
  const auto words = split(old_text, " \n");
  const auto places = words.size() > 1 ? differences(words, split(new_text, " \n"))
                                       : differences(old_text, new_text);
  return places == 0 ? "nothing" : fmt::format("{} place{}", places, places > 1 ? "s" : "");
}

}  // namespace

Ancestry::Ancestry(const std::filesystem::path& folder, Checkpoint checkpoint, const Job& job,
                   ThreadPool& pool)
    : measure(job.plan.problem->measure) {
  const AnyProblem& problem = *job.plan.problem;
  const auto refuse = [&](std::string_view cause) {
    throw InputError(fmt::format("{} has no ancestry: {}", folder.string(), cause));
  };
  if (checkpoint.generation == 0) refuse("its checkpoint is from before its first generation");
  Pedigree pedigree(problem);
  pedigree.load(std::move(checkpoint.pedigree));
  std::vector<Ancestor> line = pedigree.line();
  if (line.empty()) {
    const bool is_seeded = !checkpoint.recipe.seeds.empty();
    refuse(fmt::format(
        "its champion was not bred in a population that it recorded. {}",
        is_seeded ? "It may still be the one that came with --from"
                  : "An engine such as ga keeps one, but hill does not, nor did version 0.1.0"));
  }
  line[0].parent = 0;
  const bool noisy = problem.objective.noisy;
  const auto& solutions = checkpoint.islands.at(pedigree.leader).solutions;
  const auto& hall = checkpoint.hall_of_fame;
  if (!solutions.empty())
    add_final_form(line, solutions[0],
                   noisy && !hall.empty() ? hall.back().generation : checkpoint.generation,
                   problem);
  const auto solved = static_cast<std::size_t>(
      std::ranges::count_if(line, [](const Ancestor& step) { return !step.solution.empty(); }));
  fold_ancestors(line, noisy ? std::min(most_steps, solved) : most_steps, {});
  if (noisy) {
    constexpr int trials = 4096;  // in all, which keeps the wait to seconds
    cases = std::min<int>(trials / std::ssize(line), 64);
    Evaluator evaluator(problem, pool, never_interrupt);
    score_again(line, cases, evaluator);
  }
  const AnySolution* earlier = nullptr;
  double record = no_cost;
  for (const Ancestor& ancestor : line) {
    Step& step = steps.emplace_back(ancestor, operators_of(ancestor, problem));
    whole.absorb(step);
    step.is_record = step.cost < record;
    record = std::min(record, step.cost);
    if (step.solution.empty()) continue;
    if (earlier != nullptr) step.change = change_of(*earlier, step.solution, problem);
    earlier = &ancestor.solution;
    if (step.is_record) step.file = file_of(steps.size() - 1);
  }
}

std::string Ancestry::file_of(std::size_t step) {
  return fmt::format("{}/step-{:03}.txt", run_files::ancestors, step);
}

}  // namespace strider
