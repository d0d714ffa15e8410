#pragma once

#include <cmath>
#include <stdexcept>

#include "gp/search/any_parent.hpp"
#include "gp/search/any_problem.hpp"
#include "gp/search/state_model.hpp"

namespace strider {

/// Presents a plain problem struct as an AnyProblem, with a default for each optional member.
template <Problem P>
class ProblemModel final : public AnyProblem {
  using Solution = typename P::Solution;

 public:
  explicit ProblemModel(auto&&... arguments)
      : p_(std::forward<decltype(arguments)>(arguments)...) {}

  [[nodiscard]] const P& problem() const { return p_; }

  [[nodiscard]] Abilities abilities() const override { return Abilities::of<P>(); }

  [[nodiscard]] Measure measure() const override {
    if constexpr (requires { p_.measure(); }) return p_.measure();
    return {};
  }

  void suggest(Options& options) const override {
    if constexpr (requires { p_.suggest(options); }) p_.suggest(options);
  }

  [[nodiscard]] double lowest_cost() const override {
    if constexpr (requires { p_.lowest_cost(); }) return p_.lowest_cost();
    return -no_cost;
  }

  [[nodiscard]] double highest_cost() const override {
    if constexpr (requires { p_.highest_cost(); }) return p_.highest_cost();
    return 0;
  }

  [[nodiscard]] AnySolution blank() const override { return AnySolution::of(Solution{}); }
  [[nodiscard]] AnySolution random(Rng& rng) const override {
    return AnySolution::of(p_.random(rng));
  }

  [[nodiscard]] AnySolution afresh(const AnySolution& best, Rng& rng) const override {
    if constexpr (requires { p_.afresh(own(best), rng); })
      return AnySolution::of(p_.afresh(own(best), rng));
    return random(rng);
  }

  [[nodiscard]] double distance(const AnySolution& a, const AnySolution& b) const override {
    if constexpr (requires { p_.distance(own(a), own(b)); }) {
      return p_.distance(own(a), own(b));
    } else if constexpr (requires { requires std::integral<typename Solution::value_type>; }) {
      const auto [shorter, longer] = std::minmax({own(a).size(), own(b).size()});
      std::size_t differences = longer - shorter;
      for (std::size_t i = 0; i < shorter; ++i) differences += own(a)[i] == own(b)[i] ? 0 : 1;
      return static_cast<double>(differences);
    } else {
      return to_bytes(a) == to_bytes(b) ? 0 : 1;
    }
  }

  [[nodiscard]] double cost(const AnySolution& s) const override {
    if constexpr (Exact<P>) return comparable(p_.cost(own(s)));
    lacks("cost");
  }

  [[nodiscard]] Outcome evaluate(const AnySolution& s, const Trial& trial) const override {
    if constexpr (Noisy<P>) {
      Outcome outcome = p_.evaluate(own(s), trial);
      outcome.cost = comparable(outcome.cost);
      return outcome;
    }
    lacks("evaluate");
  }

  void mutate(AnySolution& s, Rng& rng) const override {
    if constexpr (Mutable<P>) return p_.mutate(own(s), rng);
    if constexpr (Incremental<P> && !Mutable<P>) {
      typename P::State state(p_, own(s));
      state.apply(state.propose(rng));
      own(s) = state.solution();
      return;
    }
    lacks("mutate");
  }

  void cross(AnySolution& child, const AnySolution& other, Rng& rng) const override {
    if constexpr (Crossable<P>) return p_.cross(own(child), own(other), rng);
    lacks("cross");
  }

  [[nodiscard]] std::vector<Parameter> parameters(const AnySolution& s) const override {
    if constexpr (Tunable<P>) return p_.parameters(own(s));
    lacks("parameters");
  }

  void set_parameters(AnySolution& s, std::span<const double> values) const override {
    if constexpr (Tunable<P>) return p_.set_parameters(own(s), values);
    lacks("set_parameters");
  }

  [[nodiscard]] std::vector<double> gradient(const AnySolution& s) const override {
    if constexpr (Differentiable<P>) return p_.gradient(own(s));
    lacks("gradient");
  }

  [[nodiscard]] std::vector<double> features(const AnySolution& s) const override {
    if constexpr (Featured<P>) return p_.features(own(s));
    return {static_cast<double>(size(s))};
  }

  void widen(AnySolution& s) const override {
    if constexpr (requires { p_.widen(own(s)); }) p_.widen(own(s));
  }

  void sprout(AnySolution& s, Rng& rng) const override {
    if constexpr (requires { p_.sprout(own(s), rng); }) p_.sprout(own(s), rng);
  }

  void adopt(AnySolution& child, const AnySolution& other, Rng& rng) const override {
    if constexpr (requires { p_.adopt(own(child), own(other), rng); }) {
      p_.adopt(own(child), own(other), rng);
    }
  }

  void shrink(AnySolution& s, double tolerance) const override {
    if constexpr (requires { p_.shrink(own(s), tolerance); }) p_.shrink(own(s), tolerance);
  }

  [[nodiscard]] std::unique_ptr<AnyState> state(const AnySolution& s) const override {
    if constexpr (Incremental<P>) {
      using State = typename P::State;
      return std::make_unique<StateModel<State>>(
          [this](const Solution& solution) { return State(p_, solution); }, own(s));
    }
    lacks("State");
  }

  [[nodiscard]] std::unique_ptr<AnyParent> parent(const AnySolution& s) const override {
    if constexpr (Grafting<P>) return std::make_unique<ParentModel<P>>(p_, own(s));
    lacks("Parent");
  }

  [[nodiscard]] std::size_t size(const AnySolution& s) const override {
    if constexpr (Growing<P>) return p_.size(own(s));
    return 0;
  }

  bool finish(AnySolution& s) const override {
    if constexpr (requires { p_.finish(own(s)); }) p_.finish(own(s));
    return requires { p_.finish(own(s)); };
  }

  [[nodiscard]] Remarks remarks(const AnySolution& s) const override {
    if constexpr (requires { p_.remarks(own(s)); }) return p_.remarks(own(s));
    return {};
  }

  [[nodiscard]] std::string print(const AnySolution& s) const override { return p_.print(own(s)); }

  [[nodiscard]] AnySolution parse(const Source& source) const override {
    return AnySolution::of(p_.parse(source));
  }

  [[nodiscard]] std::string file(const AnySolution& s,
                                 const Provenance& provenance) const override {
    if constexpr (requires { p_.file(own(s), provenance); }) return p_.file(own(s), provenance);
    return print(s);
  }

  [[nodiscard]] std::string picture(const AnySolution& s) const override {
    if constexpr (requires { p_.picture(own(s)); }) return p_.picture(own(s));
    return "";
  }

  [[nodiscard]] Datum datum(const AnySolution& s) const override {
    const Solution& solution = own(s);
    if constexpr (requires { p_.datum(solution); }) {
      return p_.datum(solution);
    } else if constexpr (requires { requires std::integral<typename Solution::value_type>; }) {
      return std::vector<std::int64_t>(solution.begin(), solution.end());
    } else if constexpr (requires {
                           requires std::floating_point<typename Solution::value_type>;
                         }) {
      return std::vector<double>(solution.begin(), solution.end());
    } else {
      return print(s);
    }
  }

 private:
  static Solution& own(AnySolution& s) { return s.as<Solution>(); }
  static const Solution& own(const AnySolution& s) { return s.as<Solution>(); }
  static double comparable(double cost) { return std::isnan(cost) ? no_cost : cost; }

  [[noreturn]] static void lacks(const std::string& member) {
    throw std::logic_error("this problem has no " + member);
  }

  P p_;
};

}  // namespace strider
