#include "gp/problems/circuit/cofactors.hpp"

#include <algorithm>
#include <bit>

namespace strider {
namespace {

using CofactorSet = Cofactors::Set;
using InputSupport = Cofactors::Support;
constexpr int fixed_inputs = Cofactors::fixed_inputs;
constexpr int free_inputs = most_inputs - fixed_inputs;
constexpr int slots_in_block = block_inputs - fixed_inputs;
constexpr CofactorSet every_cofactor = 0xffff;

/// What can be told of a node's output without the free inputs.
struct Reach {
  InputSupport support;
  CofactorSet zero;  ///< the cofactors in which it is always 0
  CofactorSet one;

  [[nodiscard]] Reach masked(std::uint64_t keep, std::uint64_t flip) const {
    Reach kept{{}, static_cast<CofactorSet>(zero | ~keep), static_cast<CofactorSet>(one & keep)};
    for (int i = 0; i < free_inputs; ++i) kept.support[i] = support[i] & keep;
    if (flip != 0) std::swap(kept.zero, kept.one);
    return kept;
  }
};

constexpr auto input_reaches = [] {
  std::array<Reach, most_inputs> reaches{};
  for (int i = 0; i < fixed_inputs; ++i) {
    reaches[i].one = static_cast<CofactorSet>(case_patterns[i].words[0]);
    reaches[i].zero = ~reaches[i].one;
  }
  for (int i = 0; i < free_inputs; ++i) reaches[fixed_inputs + i].support[i] = every_cofactor;
  return reaches;
}();

Reach reach_of_choice(const Reach& test, const Reach& yes, const Reach& no) {
  Reach reach{};
  reach.zero = (test.zero | yes.zero) & (test.one | no.zero);
  reach.one = (test.zero | yes.one) & (test.one | no.one);
  const CofactorSet open = ~(reach.zero | reach.one);
  for (int i = 0; i < free_inputs; ++i) {
    reach.support[i] =
        open & (test.support[i] | (yes.support[i] & ~test.zero) | (no.support[i] & ~test.one));
  }
  return reach;
}

InputSupport support_of(TreeView circuit) {
  thread_local std::vector<Reach> waiting(most_waiting);
  Reach* top = waiting.data();
  for (std::size_t at = circuit.size(); at-- > 0;) {
    const int input = circuit[at].primitive - static_cast<int>(Gate::first_input);
    if (input >= 0) {
      *top++ = input_reaches[input];
      continue;
    }
    const auto arity = static_cast<int>(arity_of(static_cast<Gate>(circuit[at].primitive)));
    const GateMasks& masks = gate_masks[circuit[at].primitive];
    top[-arity] =
        reach_of_choice(top[-1], top[-std::min(arity, 2)].masked(masks.keep_yes, masks.flip_yes),
                        top[-arity].masked(masks.keep_no, masks.flip_no));
    top -= arity - 1;
  }
  return waiting[0].support;
}

/// Gives each input that matters to a cofactor a slot, which is a bit of the case's number. The
/// first slots vary within a block, and the rest from one block to the next. Other inputs are 0.
class SlotLayout {
 public:
  SlotLayout() {
    for (int i = 0; i < most_inputs; ++i)
      inputs_[i] = i < fixed_inputs ? &case_patterns[i] : &blocks_[i - fixed_inputs];
  }
  SlotLayout(const SlotLayout&) = delete;
  SlotLayout& operator=(const SlotLayout&) = delete;

  void add(int input, CofactorSet cofactors) {
    for (int slot = slots_; cofactors != 0; --slot) {
      const CofactorSet here = cofactors & with_slots_[slot];
      if (here == 0) continue;
      cofactors ^= here;
      with_slots_[slot] ^= here;
      with_slots_[slot + 1] |= here;
      slots_ = std::max(slots_, slot + 1);
      holders_[slot][input] = here;
      if (slot < slots_in_block) invert(input, here, case_patterns[fixed_inputs + slot]);
    }
  }

  /// Sets a slot beyond those of a block to its other value.
  void toggle(int slot) {
    for (int input = 0; const CofactorSet cofactors : holders_[slot]) {
      if (cofactors != 0) invert(input, cofactors, case_patterns.back());
      ++input;
    }
  }

  /// The most that any cofactor has.
  [[nodiscard]] int slots() const { return slots_; }
  [[nodiscard]] const BlockInputs& inputs() const { return inputs_; }

 private:
  void invert(int input, CofactorSet cofactors, const CaseBlock& cases) {
    const std::uint64_t four_times = cofactors * std::uint64_t{0x0001'0001'0001'0001};
    for (std::size_t i = 0; i < cases.words.size(); ++i)
      blocks_[input].words[i] ^= cases.words[i] & four_times;
  }

  std::array<CaseBlock, free_inputs> blocks_{};
  BlockInputs inputs_{};
  std::array<InputSupport, free_inputs> holders_{};  ///< by slot: where each input has it
  std::array<CofactorSet, free_inputs + 1> with_slots_{every_cofactor};  ///< by their number
  int slots_ = 0;
};

}  // namespace

std::optional<Cofactors> Cofactors::of(int inputs, std::span<const CaseBlock> table) {
  if (inputs <= block_inputs) return std::nullopt;
  const auto row = [&](std::size_t setting) {
    const std::size_t first = setting << fixed_inputs;
    const CaseBlock& block = table[first / CaseBlock::cases];
    return static_cast<Set>(block.words[first % CaseBlock::cases / 64] >> first % 64);
  };
  Cofactors result;
  result.inputs_ = inputs;
  SlotLayout layout;
  for (int i = 0; i < inputs - fixed_inputs; ++i) {
    for (std::size_t setting = 0; setting >> (inputs - fixed_inputs) == 0; ++setting)
      result.support_[i] |= row(setting) ^ row(setting ^ (1U << i));
    layout.add(i, result.support_[i]);
    if (layout.slots() > slots_in_block) return std::nullopt;
  }
  for (std::size_t place = 0; place < CaseBlock::cases; ++place) {
    std::size_t number = 0;
    for (int i = 0; i < inputs; ++i) number |= std::size_t{layout.inputs()[i]->has(place)} << i;
    result.wanted_.add(place, table[number / CaseBlock::cases].has(number % CaseBlock::cases));
  }
  return result;
}

std::int64_t Cofactors::misses(TreeView circuit) const {
  const Support needed = support_of(circuit);
  // The function's own inputs come first, so that it has the same values in every block.
  SlotLayout layout;
  for (int i = 0; i < free_inputs; ++i) layout.add(i, support_[i]);
  for (int i = 0; i < free_inputs; ++i) layout.add(i, needed[i] & ~support_[i]);
  const int outer_slots = std::max(layout.slots() - slots_in_block, 0);
  std::int64_t misses = run_block(circuit, layout.inputs(), wanted_).misses;
  for (std::uint32_t block = 1; block >> outer_slots == 0; ++block) {
    layout.toggle(slots_in_block + std::countr_zero(block));  // a Gray code
    misses += run_block(circuit, layout.inputs(), wanted_).misses;
  }
  return misses << (inputs_ - block_inputs - outer_slots);
}

}  // namespace strider
