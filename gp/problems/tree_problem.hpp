#pragma once

#include <string>
#include <vector>

#include "gp/core/source.hpp"
#include "gp/search/concepts.hpp"
#include "gp/search/presenter.hpp"
#include "gp/tree/breeder.hpp"
#include "gp/tree/code.hpp"

namespace strider {

/// All of a problem whose solutions are trees, except their cost. Derive from it, and add cost(),
/// or evaluate() if the problem is noisy:
///
///     struct Square : TreeProblem {
///       explicit Square(const Settings& settings)
///           : TreeProblem({.types = {"real"},
///                          .primitives = {{"x", Operation::input, 0},
///                                         {"*", Operation::multiply, 0, {0, 0}}},
///                          .inputs = 1},
///                         {0}, settings) {}
///
///       double cost(const Forest& trees) const {
///         const Code code = compile(trees, language());
///         Machine machine(code);
///         machine.run(std::array{3.0});
///         return std::abs(machine.output(0) - 9);
///       }
///     };
///
/// For options of its own, a problem declares a Settings that holds a BreederSettings.
class TreeProblem {
 public:
  using Solution = Forest;
  using Settings = BreederSettings;

  /// `roots` has the type of each tree of a solution. A language that is not sound, as when a type
  /// has no terminal, is a std::logic_error that says why.
  TreeProblem(PrimitiveSet language, std::vector<Type> roots, const BreederSettings& settings);
  TreeProblem(const TreeProblem&) = delete;
  TreeProblem& operator=(const TreeProblem&) = delete;

  [[nodiscard]] const PrimitiveSet& language() const { return language_; }
  [[nodiscard]] const Breeder& breeder() const { return breeder_; }

  [[nodiscard]] Forest random(Rng& rng) const { return breeder_.random(rng); }
  void mutate(Forest& trees, Rng& rng) const { breeder_.mutate(trees, rng); }
  void cross(Forest& child, const Forest& other, Rng& rng) const {
    breeder_.cross(child, other, rng);
  }

  /// The real constants, for tuning.
  [[nodiscard]] std::vector<Parameter> parameters(const Forest& trees) const;
  void set_parameters(Forest& trees, std::span<const double> values) const;

  [[nodiscard]] static std::size_t size(const Forest& trees) { return node_count(trees); }

  /// Exact problems get tuned constants if they have any, and in `ga` lexicase selection if they
  /// give errors(). A problem with a suggest() of its own calls this one to keep them.
  template <class Self>
  void suggest(this const Self& self, Options& options) {
    if constexpr (CaseWise<Self>) options.suggest("ga.selection", "lexicase");
    if constexpr (Exact<Self>) self.TreeProblem::suggest_tuning(options);
  }

  template <class Self>
  [[nodiscard]] std::string default_engine(this const Self& /*self*/) {
    return Exact<Self> ? "pareto" : "ga";
  }

  /// Simplifies, and keeps every output as it is.
  void finish(Forest& trees) const;
  /// The trees as formulas.
  [[nodiscard]] Remarks remarks(const Forest& trees) const;

  /// An s-expression on a line for each tree.
  [[nodiscard]] std::string print(const Forest& trees) const;
  /// Reads those, or formulas such as `tree1 = 2 * x + sin(y)`.
  [[nodiscard]] Forest parse(const Source& source) const;
  [[nodiscard]] std::string change(const Forest& parent, const Forest& child) const;

 private:
  void suggest_tuning(Options& options) const;

  PrimitiveSet language_;
  std::vector<Type> roots_;
  Breeder breeder_;
};

/// An option that lists some of `names` between commas. Returns their places in `names`.
std::vector<PrimitiveId> read_primitives(Options& options, std::string_view key,
                                         std::string_view fallback,
                                         std::span<const std::string> names, std::string_view help);

}  // namespace strider
