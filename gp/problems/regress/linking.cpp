#include "gp/problems/regress/linking.hpp"

#include <cmath>
#include <numbers>
#include <optional>
#include <ranges>

#include "gp/problems/regress/algebra.hpp"
#include "gp/problems/regress/language.hpp"
#include "gp/problems/regress/terms.hpp"
#include "gp/search/gauss_newton.hpp"

namespace strider::regress {

/// A function around a sum, which may stand under a 1.
struct Shell {
  std::optional<PrimitiveId> function;
  bool divides;
  Interval values;  ///< that it can take, ends left out
  double (*inverse)(double target);
  double (*slope)(double target);  ///< of the function, where it gives this target

  [[nodiscard]] Tree around(const Tree& sum) const {
    const Tree whole = function ? make_tree(*function, {sum}) : sum;
    return divides ? make_tree(Symbol::divide, {number(1), whole}) : whole;
  }

  /// Nothing if the term has another form.
  [[nodiscard]] std::optional<TreeView> inside(TreeView term) const {
    if (divides) {
      if (term[0].primitive != Symbol::divide || !is_constant(first_argument(term))) return {};
      term = second_argument(term);
    }
    if (!function) return is_sum(term) ? std::optional(term) : std::nullopt;
    return term[0].primitive == *function ? std::optional(first_argument(term)) : std::nullopt;
  }

  /// What would have to stand inside, to give about this term.
  [[nodiscard]] Tree undone(const Tree& term) const {
    if (function == Symbol::asin) return term;
    if (function == Symbol::exp) return make_tree(Symbol::log, {term});
    return make_tree(Symbol::power, {term, number((function ? 2 : 1) * (divides ? -1 : 1))});
  }
};

namespace {

constexpr Interval positive_values{1e-60, 1e60};  // so that the weights cannot overflow
constexpr std::array<Shell, 5> shells{
    {{Symbol::sqrt, false, positive_values, [](double y) { return y * y; },
      [](double y) { return 0.5 / y; }},
     {std::nullopt, true, positive_values, [](double y) { return 1 / y; },
      [](double y) { return y * y; }},
     {Symbol::sqrt, true, positive_values, [](double y) { return 1 / (y * y); },
      [](double y) { return 0.5 * y * y * y; }},
     {Symbol::exp, false, positive_values, [](double y) { return std::log(y); },
      [](double y) { return y; }},
     {Symbol::asin,
      false,
      {-std::numbers::pi / 2, std::numbers::pi / 2},
      [](double y) { return std::sin(y); },
      [](double y) { return 1 / std::cos(y); }}}};

/// With weights that make an error count about as much as it does in the target itself.
Observations linked(Observations rows, const Shell& shell) {
  rows.weights.resize(rows.size(), 1);
  const std::vector<double> targets = rows.targets();
  const double steepest = std::ranges::max(targets | std::views::transform(shell.slope));
  for (std::size_t i = 0; i < targets.size(); ++i) {
    rows.weights[i] *= std::pow(shell.slope(targets[i]) / steepest, 2);
    rows.cells[(i + 1) * rows.width - 1] = shell.inverse(targets[i]);
  }
  return rows.first(rows.size());
}

}  // namespace

struct Linker::Link {
  Link(const Shell& own, const Observations& rows, const Fitter& outer,
       const PrimitiveSet& language, const Breeder& trees, const TermSettings& settings)
      : shell(own),
        fitter(linked(rows, own), outer.settings()),
        breeder(language, trees, fitter, settings) {}

  Shell shell;
  Fitter fitter;
  TermBreeder breeder;
};

Linker::Linker(const PrimitiveSet& language, const Breeder& breeder, const Fitter& fitter,
               const TermSettings& settings)
    : language_(language),
      fitter_(fitter),
      max_nodes_(settings.max_nodes),
      chance_(settings.linking) {
  const Observations rows = fitter.sample().first(Blocks<double>::block_rows);
  const auto [low, high] = std::ranges::minmax(rows.targets());
  const auto has = [&](PrimitiveId one) { return std::ranges::contains(settings.functions, one); };
  for (const Shell& shell : shells) {
    if (chance_ > 0 && shell.values.low < low && low < high && high < shell.values.high &&
        has(shell.function.value_or(Symbol::add)) && (!shell.divides || has(Symbol::divide)))
      links_.push_back(std::make_unique<Link>(shell, rows, fitter, language, breeder, settings));
  }
}

Linker::~Linker() = default;

bool Linker::mutate(Forest& terms, Rng& rng) const {
  if (links_.empty() || terms.empty()) return false;
  for (const auto& link : links_) {
    const auto sum = link->shell.inside(terms.back());
    if (!sum || terms.size() > 1 || !rng.chance(0.7)) continue;
    vary(terms, *link, terms_of(*sum, language_), rng);
    return true;
  }
  if (!rng.chance(chance_)) return false;
  const Link& link = *rng.pick(links_);
  Forest strongest = terms;
  while (strongest.size() > 1) fitter_.drop_weakest(strongest);
  const Tree undone = normalised(link.shell.undone(strongest[0]), fitter_.domain());
  vary(terms, link,
       rng.chance(0.5) && fitter_.allows(undone) ? terms_of(undone, language_)
                                                 : link.breeder.random(rng),
       rng);
  return true;
}

/// The sum takes a few changes, since half a law seldom beats the formulas that have no link.
void Linker::vary(Forest& terms, const Link& link, Forest inner, Rng& rng) const {
  constexpr int changes = 10;
  constexpr double worth_of_node = 0.04;  // as a share of the error
  const auto merit = [&](const Forest& sum) {
    return std::log(link.fitter.error(sum)) +
           worth_of_node * static_cast<double>(weighted_size(sum));
  };
  double best = rng.chance(0.7) ? merit(inner) : no_cost;
  for (int i = 0; i < changes; ++i) {
    Forest mutant = inner;
    if (link.breeder.mutate(mutant, rng) == Tuning::wanted) {
      Fitter::Fit fit = link.fitter.fit(mutant);
      gauss_newton(fit, 1, [] {});
    }
    if (const double own = merit(mutant); own < best)
      std::tie(best, inner) = std::pair(own, std::move(mutant));
  }
  const Forest fresh = terms_of(link.shell.around(link.fitter.weighted(inner)), language_);
  if (fresh.empty() || weighted_size(fresh) > max_nodes_) return;
  // Intervals take the inputs to be independent, and so see poles in some laws that have none.
  if (fitter_.allows(fresh[0]) || fitter_.unexplained(fresh) < 0.02) terms = fresh;
}

}  // namespace strider::regress
