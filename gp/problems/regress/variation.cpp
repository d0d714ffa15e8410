#include "gp/problems/regress/variation.hpp"

#include "gp/problems/regress/language.hpp"
#include "gp/problems/regress/terms.hpp"

namespace strider::regress {
namespace {

/// Tries at a change that is allowed, before a child stays as its parent was.
constexpr int attempts = 6;

double with_any_sign(double value, Rng& rng) { return rng.chance(0.5) ? value : -value; }

/// From 10^low to 10^high.
double decades(double low, double high, Rng& rng) { return std::pow(10, rng.uniform(low, high)); }

/// A measure of a subtree's range, or 1 where it has none that can be used.
double usable(double size) { return std::isnormal(size) ? size : 1; }

TreeView any_part(TreeView tree, Rng& rng) { return subtree(tree, rng.below(tree.size())); }

Tree scaled(TreeView tree, double factor) {
  return make_tree(Symbol::multiply, {number(factor), tree});
}

}  // namespace

TermBreeder::TermBreeder(const PrimitiveSet& language, const Breeder& breeder, const Fitter& fitter,
                         const TermSettings& settings)
    : language_(language),
      breeder_(breeder),
      fitter_(fitter),
      functions_(settings.functions),
      max_nodes_(settings.max_nodes),
      tuning_(settings.tuning),
      nester_(fitter, functions_),
      nesting_(nester_.applies() ? settings.nesting : 0) {
  std::ranges::copy_if(functions_, std::back_inserter(wrappers_), [](PrimitiveId symbol) {
    return symbol >= Symbol::divide && symbol != Symbol::asin;
  });
}

bool TermBreeder::has(PrimitiveId symbol) const {
  return std::ranges::contains(functions_, symbol);
}

Tree TermBreeder::any_input(Rng& rng) const { return input(rng.below(language_.inputs)); }

Tree TermBreeder::factor(Rng& rng) const {
  const Tree plain = any_input(rng);
  return rng.chance(0.7) ? plain : wrapped(plain, rng);
}

Tree TermBreeder::new_term(Rng& rng) const {
  if (rng.chance(0.2)) return breeder_.random(rng)[0];
  Tree term = factor(rng);
  while (has(Symbol::multiply) && rng.chance(0.45))
    term = make_tree(Symbol::multiply, {term, factor(rng)});
  return term;
}

/// Moved so that zero falls within its range, or at some distance outside it.
Tree TermBreeder::shifted(TreeView part, bool clear_of_zero, Rng& rng) const {
  Interval range = fitter_.domain().range_of(part);
  if (!range.is_finite()) range = {-1, 1};
  const double offset = clear_of_zero ? usable(range.width()) * decades(-2, 0.5, rng) - range.low
                                      : -rng.uniform(range.low, range.high);
  return make_tree(Symbol::add, {number(offset), part});
}

/// Inside a function, often with a constant that brings it to where that function bends.
Tree TermBreeder::wrapped(TreeView part, Rng& rng) const {
  if (wrappers_.empty()) return shifted(part, false, rng);
  const PrimitiveId symbol = rng.pick(wrappers_);
  if (symbol == Symbol::power && rng.chance(0.5))
    return make_tree(symbol, {part, number(rng.pick(std::array{-2, 3, 4}))});
  const Interval range = fitter_.domain().range_of(part);
  const bool needs_positive = symbol == Symbol::divide || symbol == Symbol::power ||
                              symbol == Symbol::sqrt || symbol == Symbol::log;
  Tree inner(part.begin(), part.end());
  if (needs_positive) {
    if (range.low < 0 || rng.chance(0.4)) inner = shifted(part, true, rng);
  } else if (symbol == Symbol::square || symbol == Symbol::abs) {
    if (rng.chance(0.5)) inner = shifted(part, false, rng);
  } else if (range.width() > 30 || rng.chance(0.7)) {
    const double turns = symbol == Symbol::exp ? decades(0, 1, rng) : decades(0.3, 1.4, rng);
    if (symbol != Symbol::exp && rng.chance(symbol == Symbol::tanh ? 0.8 : 0.3))
      inner = shifted(part, false, rng);
    inner = scaled(inner, with_any_sign(turns / usable(range.width()), rng));
  }
  if (symbol == Symbol::divide) return make_tree(symbol, {number(1), inner});
  if (symbol == Symbol::power) return make_tree(symbol, {inner, number(rng.uniform(-2, 3))});
  return make_tree(symbol, {inner});
}

/// Plus an input, which is weighted to be of less importance unless it is of a like size.
Tree TermBreeder::blended(TreeView part, Rng& rng) const {
  const Tree other = factor(rng);
  const double ratio =
      usable(fitter_.domain().range_of(part).width() / fitter_.domain().range_of(other).width());
  if (ratio > 0.2 && ratio < 5 && rng.chance(0.5))
    return make_tree(rng.chance(0.5) ? Symbol::add : Symbol::subtract, {part, other});
  return make_tree(Symbol::add,
                   {part, scaled(other, with_any_sign(ratio * decades(-1.3, 0, rng), rng))});
}

Tree TermBreeder::changed(Tree term, const Forest& others, Rng& rng) const {
  enum Change : std::uint8_t { as_any_tree, times, over, wrap, shift, blend, borrow };
  const std::array<double, 7> weights{
      6, has(Symbol::multiply) ? 3.0 : 0, has(Symbol::divide) ? 1.5 : 0, 2, 1, 1.5, 1};
  const auto change = static_cast<Change>(rng.weighted(weights));
  if (change == as_any_tree) {
    Forest alone{std::move(term)};
    breeder_.mutate(alone, rng);
    return std::move(alone[0]);
  }
  const std::size_t at = rng.chance(0.25) ? 0 : rng.below(term.size());
  const TreeView part = subtree(term, at);
  if (change == times || change == over) {
    const Tree other = factor(rng);
    const TreeView operand = rng.chance(0.7) ? other : any_part(rng.pick(others), rng);
    breeder_.graft(term, at,
                   make_tree(change == times ? Symbol::multiply : Symbol::divide, {part, operand}));
  } else if (change == borrow) {
    breeder_.graft(term, at, any_part(rng.pick(others), rng));
  } else {
    breeder_.graft(term, at,
                   change == wrap    ? wrapped(part, rng)
                   : change == shift ? shifted(part, rng.chance(0.5), rng)
                                     : blended(part, rng));
  }
  return term;
}

bool TermBreeder::admit(Forest& terms, TreeView tree, std::optional<std::size_t> replaced) const {
  Forest fresh = terms_of(tree, language_);
  const auto is_new = [&](const Tree& term) { return !std::ranges::contains(terms, term); };
  const auto is_allowed = [&](const Tree& term) { return fitter_.allows(term); };
  if (std::ranges::none_of(fresh, is_new) || !std::ranges::all_of(fresh, is_allowed)) return false;
  if (replaced) terms.erase(terms.begin() + *replaced);
  for (Tree& term : fresh) insert_term(terms, std::move(term));
  return true;
}

void TermBreeder::trim(Forest& terms) const {
  while (weighted_size(terms) > max_nodes_) fitter_.drop_weakest(terms);
}

Forest TermBreeder::random(Rng& rng) const {
  Forest terms;
  for (int count = 1 + rng.below(8); count > 0; --count) admit(terms, new_term(rng));
  trim(terms);
  return terms;
}

Forest TermBreeder::take_apart(TreeView formula, Rng& rng) const {
  // Trimming by merit takes the fourth power of the number of terms. A term has at least 4 nodes.
  const std::size_t most = std::max<std::size_t>(max_nodes_ / 2, 16);
  const auto thin_out = [&](auto& items) {
    if (items.size() <= most) return;
    rng.shuffle(items);
    items.resize(most);
  };
  std::vector<TreeView> parts = summands(formula);
  thin_out(parts);
  Forest found;
  for (const TreeView part : parts)
    std::ranges::move(terms_of(part, language_), std::back_inserter(found));
  thin_out(found);  // a part may be a multiple of another sum
  Forest terms;
  for (Tree& term : found) insert_term(terms, std::move(term));
  return terms;
}

void TermBreeder::nest(Forest& terms, Rng& rng) const {
  const auto mutant =
      nester_.mutant_of(terms, [&](const Tree& term) { return changed(term, {term}, rng); }, rng);
  if (!mutant) return;
  Forest fresh = terms_of(mutant->formula, language_);
  // Intervals take the inputs to be independent, and so see poles in some laws that have none.
  const auto is_allowed = [&](const Tree& term) {
    return mutant->is_close || fitter_.allows(term);
  };
  if (weighted_size(fresh) <= max_nodes_ && std::ranges::all_of(fresh, is_allowed))
    terms = std::move(fresh);
}

Tuning TermBreeder::mutate(Forest& terms, Rng& rng) const {
  // It costs as much as thirty other mutations, and pays where a law may be near.
  if (nesting_ > 0 && rng.chance(nesting_) &&
      (rng.chance(0.1) || fitter_.unexplained(terms) < 0.04)) {
    nest(terms, rng);
    return tuning_ > 0 ? Tuning::wanted : Tuning::unwanted;
  }
  enum Step : std::uint8_t { add, drop, replace, branch, only_tune };
  const std::array<double, 5> weights{2, 0.5, 5, 2, 10 * tuning_ / 3};
  const Step step = terms.empty() ? add : static_cast<Step>(rng.weighted(weights));
  if (step == drop) terms.erase(terms.begin() + rng.below(terms.size()));
  for (int attempt = 0; step != drop && step != only_tune && attempt < attempts; ++attempt) {
    const std::size_t which = rng.below(terms.size());
    const Tree tree = step == add ? new_term(rng) : changed(terms[which], terms, rng);
    if (admit(terms, tree, step == replace ? std::optional(which) : std::nullopt)) break;
  }
  if (terms.size() > 1 && rng.chance(step == add || step == branch ? 0.4 : 0.1))
    fitter_.drop_weakest(terms);
  trim(terms);
  // Tuning a small formula is cheap, and a simple law shows itself only once it is tuned.
  constexpr std::size_t small = 30;  // nodes
  const double chance = weighted_size(terms) <= small ? 4 * tuning_ : tuning_;
  return step == only_tune || rng.chance(chance) ? Tuning::wanted : Tuning::unwanted;
}

/// Takes in terms of the other parent and keeps the most useful, or crosses two terms as trees.
void TermBreeder::cross(Forest& terms, const Forest& other, Rng& rng) const {
  if (other.empty()) return;
  if (terms.empty() || rng.chance(0.7)) {
    const std::size_t before = terms.size();
    for (int count = 1 + rng.below(3); count > 0; --count) insert_term(terms, rng.pick(other));
    while (terms.size() > before && rng.chance(0.6)) fitter_.drop_weakest(terms);
  } else {
    const std::size_t which = rng.below(terms.size());
    Forest child{terms[which]};
    breeder_.cross(child, {rng.pick(other)}, rng);
    admit(terms, child[0], which);
  }
  trim(terms);
}

}  // namespace strider::regress
