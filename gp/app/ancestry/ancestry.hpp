#pragma once

#include <filesystem>

#include "gp/app/job.hpp"
#include "gp/picture/scene.hpp"

namespace strider {

/// The line of descent of a run's champion, through first parents.
struct Ancestry {
  struct Step : Ancestor {
    std::string operators;   ///< "crossover + mutation", or "founder"
    std::string change;      ///< since the last step that has a solution; empty if it is not known
    bool is_record = false;  ///< whether it beats all before it
    std::string file;        ///< relative to the run's folder; empty if it has none
  };

  /// At most so many steps are listed.
  static constexpr std::size_t most_steps = 200;

  /// A noisy problem's ancestors are scored again, on unseen cases. A run without a record of its
  /// champion's line is an InputError.
  Ancestry(const std::filesystem::path& folder, Checkpoint checkpoint, const Job& job,
           ThreadPool& pool);

  [[nodiscard]] double value_of(const Step& step) const { return measure.value(step.cost); }

  /// "ancestors/step-007.txt"
  static std::string file_of(std::size_t step);

  Measure measure;
  int cases = 0;  ///< on which each was scored; 0 for an exact problem
  std::vector<Step> steps;
  Ancestor whole;  ///< all the steps, folded into one
};

/// A value, and a gain with its sign, with as many digits as mean something.
std::string figure_of(double value, const Ancestry& ancestry);
std::string gain_of(double gain, const Ancestry& ancestry);

std::string ancestry_text(const Ancestry& ancestry, const std::filesystem::path& folder);
Facts ancestry_facts(const Ancestry& ancestry, const std::filesystem::path& folder);

/// The line's score over the generations, each kind's share, and the largest gains.
Scene ancestry_scene(const Ancestry& ancestry, int width, int height);

}  // namespace strider
