#include "gp/engines/population/stint.hpp"

#include <algorithm>
#include <cmath>

#include "gp/evaluate/validator.hpp"
#include "gp/operators/reshaping.hpp"

namespace strider {

Training Training::read(Options& options) {
  const Training usual;
  return {
      options.integer<std::size_t>("population", usual.population, {4, 100'000},
                                   "samples in a generation of tuning"),
      options.integer("stint", usual.longest_stint, {1, 1'000'000},
                      "most generations of tuning for one child"),
      options.real("step", usual.first_step, {1e-9, 100},
                   "first standard deviation, in parameters' scales"),
      options.real("pruning", usual.pruning, {0, 1},
                   "parts with less effect than this are removed from a child"),
      options.integer("cases", usual.cases, {1, 4096},
                      "training cases (a walker's starts) for each sample"),
      options.real("sprint", usual.least_effort, {0.05, 1},
                   "shortest training run, in lengths of a scored one"),
      options.real("stamina", usual.most_effort, {1, 100},
                   "longest training run, in lengths of a scored one"),
      options.real("survivors", usual.survivors, {0.01, 1},
                   "share that goes on after 1, 2, 4... cases; 1 is no racing"),
      options.flag("thinning", usual.thins, "cut many terms of a child at once, by least squares")};
}

/// Late gains are small beside the noise, so the old take more samples.
std::size_t Training::samples(int age) const {
  const double share = age < 5 ? (3 + age) / 8.0 : std::clamp(age / 16.0, 1.0, 4.0);
  return std::max<std::size_t>(4, std::lround(share * static_cast<double>(population)));
}

int Training::generations(int age) const {
  return static_cast<int>(std::min<double>(longest_stint, 10 * std::pow(1.3, age)));
}

/// The length of a whole step, which is that of 16 parameters' own. Large steps select for
/// solutions that tolerate errors, and so for steady ones; small ones find the peak.
double Training::step(int age) const {
  const double ripeness = std::max(age / 10.0, 1.0);
  return 4 * first_step * std::max(std::pow(1 + age, -0.35) / std::sqrt(ripeness), 0.1);
}

std::size_t Training::new_constants(int age) { return std::min(age, 8); }

Cases Training::cases_for(int age, std::uint64_t round) const {
  return {.first = round * cases,
          .count = cases,
          .effort = std::clamp(age / 16.0, least_effort, most_effort),
          .caution = std::min(0.1 + 0.03 * age, full_caution)};
}

Cases Training::test_for(int age, std::uint64_t round) const {
  constexpr std::uint64_t unused_cases = std::uint64_t{1} << 48;
  constexpr std::size_t most = 2048;
  Cases test = cases_for(age, round);
  test.effort = std::max(test.effort, 1.0);
  test.first = unused_cases + 2 * most * round;
  test.count = static_cast<int>(std::clamp(samples(age) * generations(age) / 24, 4UZ, most));
  return test;
}

Individual Stint::current(const AnyProblem& problem) const {
  Individual now(method_ == Method::gradient ? ascent_.centre(problem) : tuner_.centre(problem));
  now.origin = child_.origin;
  now.origin.made_by |= Origin::tuning;
  return now;
}

/// New parts get half of the stint to prove themselves. The cuts are spread out, so that tuning can
/// mend what each has done, unless each would make it forget its covariance.
bool Stint::cut_if_due(Evaluator& evaluator, const Training& training, std::uint64_t round,
                       Stream stream) {
  const AnyProblem& problem = evaluator.problem();
  const int all = length(training);
  const int cuts = all < 24 || method_ == Method::covariance ? 1 : 3;
  const int apart = std::max(1, all / 10);
  const int since_first = generation_ - (is_reshaped(age_, method_) ? all / 2 : 0);
  const int done = since_first / apart;
  if (since_first < 0 || since_first % apart != 0 || done >= cuts) return false;
  if (generation_ > 0) child_ = current(problem);
  const std::size_t excess = std::max(problem.size(child_.solution), size_) - size_;
  const bool prunes = is_reshaped(age_, method_) && done == 0;
  Cases trials = training.cases_for(age_, round);
  trials.count = 6;
  Rng rng(stream);
  const std::size_t size = size_ + excess * (cuts - done - 1) / (cuts - done);
  const double tolerance = prunes ? training.pruning * training.step(age_) : 0;
  if (training.thins) {
    thin(child_, size, tolerance, evaluator, rng);
  } else {
    cut(child_, size, tolerance, evaluator, rng, shrinks_ ? std::optional(trials) : std::nullopt);
  }
  return true;
}

void Stint::adapt_covariance(Evaluator& evaluator, const Training& training, std::uint64_t round,
                             Stream stream, bool afresh) {
  const double step = age_ == 0 ? training.first_step : training.step(age_) / 2;
  if (afresh) tuner_ = Tuner(evaluator.problem(), child_.solution, step);
  // Ranks on single cases reward risk, so only a founder's are used.
  constexpr int repeats = 2;
  Cases cases = training.cases_for(age_, repeats * round);
  cases.survivors = training.survivors;
  cases.count *= age_ == 0 ? 1 : repeats;
  cases.caution = std::max(cases.caution, age_ == 0 ? 0.7 : 1);
  tuner_.advance(evaluator, training.population, cases, stream, 0);
  tuner_.distribution().keep_spread_above(step * (age_ == 0 ? 0.25 : 0.66));
}

void Stint::advance(Evaluator& evaluator, const Training& training, std::uint64_t round,
                    Stream stream) {
  const bool afresh = cut_if_due(evaluator, training, round, stream / 0) || generation_ == 0;
  ++generation_;
  if (method_ == Method::covariance)
    return adapt_covariance(evaluator, training, round, stream / 1, afresh);
  if (afresh) ascent_ = Ascent(evaluator, child_.solution);
  ascent_.advance(evaluator, training.samples(age_), training.step(age_),
                  training.cases_for(age_, round), stream / 1);
}

}  // namespace strider
