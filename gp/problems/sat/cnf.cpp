#include "gp/problems/sat/cnf.hpp"

#include <algorithm>
#include <numeric>

namespace strider::sat {

std::uint32_t Lists::shortest() const {
  std::size_t length = items_.size();
  for (std::uint32_t index = 0; index < size(); ++index)
    length = std::min(length, (*this)[index].size());
  return length;
}

std::uint32_t Lists::longest() const {
  std::size_t length = 0;
  for (std::uint32_t index = 0; index < size(); ++index)
    length = std::max(length, (*this)[index].size());
  return length;
}

Lists Lists::inverted(std::uint32_t count) const {
  Lists result;
  result.starts_.assign(count + 1, 0);
  for (const std::uint32_t item : items_) ++result.starts_[item];
  std::partial_sum(result.starts_.begin(), result.starts_.end(), result.starts_.begin());
  // Each list fills from its end, which leaves its entry at its start.
  result.items_.resize(items_.size());
  for (std::uint32_t index = size(); index-- > 0;) {
    for (const std::uint32_t item : (*this)[index]) result.items_[--result.starts_[item]] = index;
  }
  return result;
}

std::uint32_t Cnf::count_true(const Assignment& values, std::uint32_t clause) const {
  return std::ranges::count_if(clauses[clause],
                               [&](Literal literal) { return holds(literal, values); });
}

std::uint32_t Cnf::count_unsatisfied(const Assignment& values) const {
  std::uint32_t count = 0;
  for (std::uint32_t clause = 0; clause < clauses.size(); ++clause)
    count += count_true(values, clause) == 0 ? 1 : 0;
  return count;
}

bool normalise(std::vector<Literal>& clause) {
  std::ranges::sort(clause);
  clause.erase(std::unique(clause.begin(), clause.end()), clause.end());
  return std::ranges::adjacent_find(clause, {}, variable_of) == clause.end();
}

}  // namespace strider::sat
