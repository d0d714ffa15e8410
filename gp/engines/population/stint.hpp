#pragma once

#include <vector>

#include "gp/core/options.hpp"
#include "gp/operators/ascent.hpp"
#include "gp/operators/tuner.hpp"

namespace strider {

/// From this age on a child's structure may differ from its parent's. Before it, tuning is too
/// brief to tell a good change from a bad one.
inline constexpr int grown_age = 4;

/// How a family's constants are tuned.
enum class Method : std::uint8_t {
  gradient,    ///< see Ascent; the faster where small errors do little harm
  covariance,  ///< CMA-ES, which learns its way along narrow ridges
};

/// Whether a child gets new parts. CMA-ES must start again when they are cut, and so meets few.
inline bool is_reshaped(int age, Method method) {
  return age >= grown_age && (method == Method::gradient || age % 4 == 3);
}

/// How `hybrid` trains a child. Its *age* is the number of stints that its ancestors have had.
/// The young are tested briefly and forgiven their failures, so that they dare to be fast.
struct Training {
  std::size_t population = 32;
  int longest_stint = 80;  ///< generations
  double first_step = 0.2;
  double pruning = 0.06;
  int cases = 1;
  double least_effort = 1;
  double most_effort = 4;
  double survivors = 0.5;
  bool thins = false;  ///< whether a child is cut by thin()

  static Training read(Options& options);

  [[nodiscard]] std::size_t samples(int age) const;
  [[nodiscard]] int generations(int age) const;
  [[nodiscard]] double step(int age) const;
  [[nodiscard]] static std::size_t new_constants(int age);

  /// For a sample in a round.
  [[nodiscard]] Cases cases_for(int age, std::uint64_t round) const;

  /// For a child whose stint ends in a round. As many again after these are unused too.
  [[nodiscard]] Cases test_for(int age, std::uint64_t round) const;
};

/// The tuning of one child, a generation at a time. On the way it is cut down to `size`.
class Stint {
 public:
  Stint() = default;
  /// `shrinks` says that `size` is less than the parent had, so that a cut may take a vital part.
  Stint(Individual child, int age, std::size_t size, Method method, bool shrinks = false)
      : child_(std::move(child)), age_(age), size_(size), method_(method), shrinks_(shrinks) {}

  [[nodiscard]] bool is_idle() const { return child_.solution.empty(); }
  [[nodiscard]] bool is_over(const Training& training) const {
    return generation_ >= length(training);
  }
  [[nodiscard]] std::uint64_t child_id() const { return child_.origin.id; }
  [[nodiscard]] int age() const { return age_; }
  [[nodiscard]] Method method() const { return method_; }

  /// Whether it has begun, and the child has no more than the nodes that it may keep.
  [[nodiscard]] bool is_in_shape(const AnyProblem& problem) const {
    return generation_ > 0 && problem.size(child_.solution) <= size_;
  }

  /// The child as it is now, after at least one generation.
  [[nodiscard]] Individual current(const AnyProblem& problem) const;

  void advance(Evaluator& evaluator, const Training& training, std::uint64_t round, Stream stream);

  void serialize(auto& archive) {
    archive(child_, ascent_, tuner_, age_, size_, method_, shrinks_, generation_);
  }

 private:
  /// CMA-ES needs long to learn anything.
  [[nodiscard]] int length(const Training& training) const {
    return method_ == Method::covariance ? training.longest_stint : training.generations(age_);
  }
  bool cut_if_due(Evaluator& evaluator, const Training& training, std::uint64_t round,
                  Stream stream);
  void adapt_covariance(Evaluator& evaluator, const Training& training, std::uint64_t round,
                        Stream stream, bool afresh);

  Individual child_;
  Ascent ascent_;
  Tuner tuner_;
  int age_ = 0;
  std::uint64_t size_ = 0;
  Method method_ = Method::gradient;
  bool shrinks_ = false;
  int generation_ = 0;
};

}  // namespace strider
