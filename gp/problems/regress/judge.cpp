#include "gp/problems/regress/judge.hpp"

#include "gp/problems/regress/fitter.hpp"

namespace strider::regress {

Judge::Judge(const Observations& rows)
    : blocks_(rows),
      targets_(rows.targets()),
      variance_(targets_.empty() ? 0 : variance_of(targets_)) {}

std::vector<double> Judge::predict(const Tree& formula) const {
  std::vector<double> values(targets_.size());
  blocks_.predict(formula, values);
  return values;
}

double Judge::error(const Tree& formula) const {
  constexpr std::size_t most_known = 200;
  std::unique_lock lock(mutex_);
  for (const auto& [known, error] : known_errors_) {
    if (known == formula) return error;
  }
  lock.unlock();
  const double error = mean_squared_error(predict(formula), targets_);
  lock.lock();
  if (known_errors_.size() == most_known) known_errors_.erase(known_errors_.begin());
  known_errors_.emplace_back(formula, error);
  return error;
}

}  // namespace strider::regress
