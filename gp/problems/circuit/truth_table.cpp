#include "gp/problems/circuit/truth_table.hpp"

#include <algorithm>

namespace strider {

TruthTable::TruthTable(int inputs, const std::function<bool(std::uint32_t)>& function)
    : inputs_(inputs), outputs_(std::max<std::size_t>(cases() / CaseBlock::cases, 1)) {
  for (std::uint32_t number = 0; number < CaseBlock::cases * outputs_.size(); ++number)
    outputs_[number / CaseBlock::cases].add(number % CaseBlock::cases, function(number % cases()));
  cofactors_ = Cofactors::of(inputs, outputs_);
}

std::int64_t TruthTable::cases_run() const {
  constexpr int usual_blocks = 4;
  return CaseBlock::cases * (cofactors_ ? usual_blocks : outputs_.size());
}

void TruthTable::for_each_block(TreeView circuit, const auto& visit) const {
  BlockInputs inputs{};
  for (int i = 0; i < block_inputs; ++i) inputs[i] = &case_patterns[i];
  for (std::size_t block = 0; block < outputs_.size(); ++block) {
    for (int i = block_inputs; i < inputs_; ++i)
      inputs[i] = &case_patterns[block_inputs + (block >> (i - block_inputs) & 1)];
    visit(run_block(circuit, inputs, outputs_[block]), outputs_[block]);
  }
}

std::int64_t TruthTable::matches(TreeView circuit) const {
  if (cofactors_) return cases() - cofactors_->misses(circuit);
  std::int64_t all = 0;
  for_each_block(circuit, [&](BlockOutput output, const CaseBlock&) { all += output.misses; });
  return cases() - (all >> std::max(block_inputs - inputs_, 0));
}

std::vector<double> TruthTable::errors(TreeView circuit) const {
  std::vector<double> errors(std::size_t{1} << std::min(inputs_, block_inputs));
  for_each_block(circuit, [&](BlockOutput output, const CaseBlock& wanted) {
    for (std::size_t i = 0; i < errors.size(); ++i)
      errors[i] += output.values->has(i) != wanted.has(i) ? 1 : 0;
  });
  return errors;
}

}  // namespace strider
