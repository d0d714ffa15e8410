#include "gp/run/keeper.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gp/core/error.hpp"
#include "gp/core/files.hpp"
#include "gp/core/table_file.hpp"
#include "gp/core/text.hpp"
#include "gp/operators/nondominated.hpp"
#include "gp/run/publish.hpp"
#include "gp/run/signals.hpp"

namespace strider {
namespace fs = std::filesystem;
namespace {

/// Calls `read` with a file's text. One that it refuses is copied, since the run will replace it.
void read_saved(const RunFolder& folder, const std::string& name,
                const std::function<void(const Source&)>& read) {
  constexpr std::size_t any_size = std::numeric_limits<std::size_t>::max();
  const fs::path file = folder.path() / name;
  if (std::error_code missing; !is_regular_file(file, missing)) return;
  try {
    read(read_source(file, any_size));
  } catch (const InputError& error) {
    const std::string copy = name + ".damaged";
    folder.write(copy, read_bytes(file, any_size));
    print_notice(fmt::format("{}; the file is kept as {}\n", error.what(), copy));
  }
}

}  // namespace

Keeper::Keeper(const RunFolder& folder, const SearchPlan& plan, ThreadPool& pool)
    : folder_(folder), plan_(plan), problem_(*plan.problem), pool_(pool) {}

void Keeper::recall(const Champion& best, const HallOfFame& hall,
                    std::span<const Individual> front) {
  last_in_hall_ = last_generation_in_hall(folder_);
  recall_best(best, hall);
  if (!problem_.has_trade_offs()) recall_front();  // the search makes such a front again
  forget_rows_matched_by(front);
  if (saved_best_) {
    print_notice(
        fmt::format("{} is ahead of the checkpoint, and stays until the run does as well\n",
                    (folder_.path() / run_files::best).string()));
  }
}

void Keeper::recall_best(const Champion& best, const HallOfFame& hall) {
  read_saved(folder_, run_files::best, [&](const Source& file) {
    best_in_file_ = file.text;
    if (is_in_best_file(best)) return;
    AnySolution solution = problem_.presenter.parse(file);
    best_in_file_ = problem_.presenter.print(solution);
    const auto is_known = [&](const Champion& champion) { return is_in_best_file(champion); };
    if (is_known(best) || std::ranges::any_of(hall.members(), is_known)) return;
    if (problem_.objective.noisy) {
      // A few validation cases give it a value, and seat it for the contests.
      Evaluator evaluator(problem_, pool_, never_interrupt);
      validator_.challenge(solution, evaluator, last_in_hall_);
      saved_best_ = validator_.champion();
    } else if (const double cost = problem_.objective.cost(solution); cost < best.cost) {
      saved_best_ = Champion{std::move(solution), cost};
    }
  });
}

void Keeper::recall_front() {
  read_saved(folder_, run_files::front, [&](const Source& file) {
    const TableFile table(file);
    for (const TableFile::Row& row : table.rows()) {
      const auto value = parse_real(table.cell(row, 1));
      if (!value) continue;
      const std::string text = unmarked(table.cell(row, table.names().size() - 1));
      saved_front_.push_back({table.number(row, 0), problem_.measure.cost(*value),
                              problem_.presenter.parse({file.name, text})});
    }
  });
}

void Keeper::forget_rows_matched_by(std::span<const Individual> front) {
  constexpr double rounding = 1e-9;  // of the ten digits in front.csv
  std::erase_if(saved_front_, [&](const FrontRow& row) {
    return std::ranges::any_of(front, [&](const Individual& member) {
      return static_cast<double>(problem_.size(member.solution)) <= row.size &&
             member.cost <= row.cost + rounding * std::abs(row.cost);
    });
  });
}

bool Keeper::is_in_best_file(const Champion& champion) const {
  return !champion.solution.empty() && problem_.presenter.print(champion.solution) == best_in_file_;
}

void Keeper::meet(const Champion& champion) {
  if (saved_best_ && is_in_best_file(champion)) saved_best_.reset();
}

bool Keeper::saved_best_beats(const Champion& champion, std::uint64_t generation,
                              const Tally& tally) {
  if (champion.solution.empty()) return true;
  if (!problem_.objective.noisy) return saved_best_->cost < champion.cost;
  if (generation < last_in_hall_) return true;
  // The run has not made it again where it should have. It takes another course, as on another
  // build, so its champion has to win a contest.
  const Interrupt on_signal{[] { return stop_signal() != 0; }};
  Evaluator evaluator(problem_, pool_, on_signal);
  evaluator.tally() = tally;
  try {
    validator_.challenge(champion.solution, evaluator, generation);
  } catch (const Interrupted&) {
    return true;
  }
  return is_in_best_file(validator_.champion());
}

Champion Keeper::keep_best(Champion best, const HallOfFame& hall, std::uint64_t generation,
                           const Tally& tally) {
  meet(best);
  if (saved_best_ && !saved_best_beats(best, generation, tally)) saved_best_.reset();
  if (saved_best_) {
    best = *saved_best_;
  } else if (!best.solution.empty()) {
    // A file that has this solution already may have its score too.
    std::string text = problem_.presenter.print(best.solution);
    if (text != best_in_file_ &&
        folder_.write(run_files::best,
                      problem_.presenter.file(best.solution, provenance_of(plan_, best))))
      best_in_file_ = std::move(text);
  }
  if (generation >= last_in_hall_)
    publish_hall(folder_, plan_, hall, saved_best_ ? std::optional(last_in_hall_) : std::nullopt);
  return best;
}

void Keeper::keep_score(const Champion& best, const Provenance& provenance) const {
  if (!saved_best_)
    folder_.write(run_files::best, problem_.presenter.file(best.solution, provenance));
}

std::vector<Individual> Keeper::keep_front(std::vector<Individual> front) {
  forget_rows_matched_by(front);
  std::vector<Individual> saved;
  saved.reserve(saved_front_.size() + 1);
  const auto add = [&](const AnySolution& solution) {
    const Outcome outcome = problem_.objective.outcome(solution);
    saved.emplace_back(solution, outcome.cost).objectives = outcome.objectives;
  };
  for (const FrontRow& row : saved_front_) add(row.solution);
  if (saved_best_ && !(front.empty() && saved.empty())) add(saved_best_->solution);
  extend_front(front, saved, problem_);
  publish_front(folder_, problem_, front);
  return front;
}

}  // namespace strider
