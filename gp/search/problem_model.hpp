#pragma once

#include <stdexcept>

#include "gp/search/any_parent.hpp"
#include "gp/search/any_problem.hpp"
#include "gp/search/moves/state_model.hpp"

namespace strider {

/// Fills in an AnyProblem from the members that a plain problem struct has.
template <Problem P>
class ProblemModel final : public AnyProblem {
  using Solution = typename P::Solution;
  using Any = const AnySolution&;

 public:
  explicit ProblemModel(auto&&... arguments) : p_(std::forward<decltype(arguments)>(arguments)...) {
    if constexpr (requires { p_.measure(); }) measure = p_.measure();
    if constexpr (requires(Options options) { p_.suggest(options); })
      suggest = [this](Options& options) { p_.suggest(options); };
    if constexpr (HasCosts<P>) name_objectives();
    if constexpr (requires { p_.default_engine(); }) engine = p_.default_engine();
    if constexpr (requires { p_.keep_in(std::filesystem::path(), FolderUse::search); })
      keep_in = [this](const std::filesystem::path& folder, FolderUse use) {
        p_.keep_in(folder, use);
      };
    blank = AnySolution::of(Solution{});
    random = [this](Rng& rng) { return AnySolution::of(p_.random(rng)); };
    add_objective();
    add_breeding();
    add_named_variations(own(blank));
    add_moves();
    add_parameters();
    add_descriptors(own(blank));
    add_presenter(own(blank));
  }

  [[nodiscard]] const P& problem() const { return p_; }

 private:
  static Solution& own(AnySolution& s) { return s.as<Solution>(); }
  static const Solution& own(Any s) { return s.as<Solution>(); }

  void name_objectives() {
    using Costs = decltype(p_.costs(std::declval<const Solution&>()));
    if constexpr (requires { std::tuple_size<Costs>::value; }) {
      if (measure.objectives.empty()) measure.objectives = numbered_costs(std::tuple_size_v<Costs>);
    }
    if (measure.objectives.size() < 2)
      throw std::logic_error(
          "costs() must give a std::array of two or more, or measure() name its objectives");
    measure.name = measure.objectives[0];
  }

  void evaluate(Evaluation& evaluation) const {
    const Solution& solution = own(*evaluation.solution);
    Outcome& outcome = evaluation.outcome;
    if constexpr (Noisy<P>) {
      outcome = p_.evaluate(solution, evaluation.trial);
    } else if constexpr (HasCosts<P>) {
      const auto costs = p_.costs(solution);
      if (costs.size() != measure.objectives.size())
        throw std::logic_error("costs() must give as many as measure() names objectives");
      outcome.cost = costs[0];
      outcome.objectives.assign(costs.begin() + 1, costs.end());
    } else if constexpr (Slow<P>) {
      outcome = p_.cost(solution, *evaluation.trial.interrupt);
    } else if constexpr (std::same_as<decltype(p_.cost(solution)), Outcome>) {
      outcome = p_.cost(solution);
    } else if constexpr (!Batched<P>) {
      outcome.cost = p_.cost(solution);
    }
    if constexpr (requires {
                    { p_.violation(solution) } -> std::same_as<double>;
                  })
      outcome.violation = p_.violation(solution);
    if constexpr (CaseWise<P>) {
      if (evaluation.trial.wants_errors) outcome.errors = p_.errors(solution);
    }
  }

  void add_objective() {
    objective.evaluate = [this](std::span<Evaluation> batch) {
      if constexpr (Batched<P>) {
        std::vector<Solution> solutions;
        for (const Evaluation& evaluation : batch) solutions.push_back(own(*evaluation.solution));
        const std::vector<double> costs = p_.batch_cost(solutions);
        for (std::size_t i = 0; i < batch.size(); ++i) batch[i].outcome.cost = costs.at(i);
      }
      for (Evaluation& evaluation : batch) evaluate(evaluation);
    };
    objective.noisy = Noisy<P>;
    objective.has_errors = CaseWise<P>;
    objective.slow = Slow<P>;
    objective.whole_batches = Batched<P>;
    if constexpr (requires { p_.lowest_cost(); })
      objective.lowest_cost = [this] { return p_.lowest_cost(); };
    if constexpr (requires { p_.highest_cost(); })
      objective.highest_cost = [this] { return p_.highest_cost(); };
  }

  void add_variation(const char* name, int parents, double weight, auto change) {
    variations.push_back(make_variation<Solution>(name, parents, weight, change));
  }

  void add_breeding() {
    if constexpr (Varied<P>) variations = p_.variations();
    if constexpr (Mutable<P>) {
      add_variation("mutate", 1, 1, [this](Solution& s, auto& in) { return p_.mutate(s, in.rng); });
    } else if constexpr (Incremental<P>) {
      const auto move = [this](Solution& s, auto& in) {
        typename P::State state(p_, s);
        state.apply(state.propose(in.rng));
        s = state.solution();
      };
      if (!abilities().mutates) add_variation("move", 1, 1, move);
    }
    if constexpr (Crossable<P>) {
      add_variation("cross", 2, 1,
                    [this](Solution& s, auto& in) { return p_.cross(s, own(in.mate), in.rng); });
    }
  }

  /// Those that single engines ask for; docs/library.md says what each must do.
  void add_named_variations(Solution& any) {
    if constexpr (requires(Rng rng) { p_.afresh(any, rng); })
      add_variation("afresh", 1, 0, [this](Solution& s, auto& in) { s = p_.afresh(s, in.rng); });
    if constexpr (requires { p_.widen(any); })
      add_variation("widen", 1, 0, [this](Solution& s, auto& /*in*/) { p_.widen(s); });
    if constexpr (Grafting<P>) {
      variations.push_back({"graft", 2, 0, {}, [this](Any s) {
                              return std::make_unique<ParentModel<P>>(p_, own(s));
                            }});
    }
    if (variations.size() > 63) throw std::logic_error("a problem may have at most 63 variations");
  }

  void add_moves() {
    if constexpr (Incremental<P>) {
      using State = typename P::State;
      moves = {[this](Any s) {
                 return std::make_unique<StateModel<State>>(
                     [this](const Solution& solution) { return State(p_, solution); }, own(s));
               },
               Focused<State>, Weighted<State>};
    }
  }

  void add_parameters() {
    if constexpr (Tunable<P>) {
      parameters.get = [this](Any s) { return p_.parameters(own(s)); };
      parameters.set = [this](AnySolution& s, auto values) { p_.set_parameters(own(s), values); };
    }
    if constexpr (requires(Solution s) { p_.probe(s); }) {
      parameters.probe = [this](Any model) -> Probe {
        const ProbeOf<Solution> probe = p_.probe(own(model));
        return {[constants = probe.constants](Any s) { return constants(own(s)); },
                [responses = probe.responses](Any s) { return responses(own(s)); }};
      };
    }
    if constexpr (Differentiable<P>)
      parameters.gradient = [this](Any s) { return p_.gradient(own(s)); };
    if constexpr (Fitting<P>) {
      parameters.fit = [this](AnySolution& s, const auto& count) {
        auto fit = p_.fit(own(s));
        gauss_newton(fit, 2, count);
      };
    }
  }

  void add_descriptors(const Solution& any) {
    if constexpr (Growing<P>) descriptors.size = [this](Any s) { return p_.size(own(s)); };
    if constexpr (requires { p_.max_size(); }) descriptors.max_size = p_.max_size();
    if constexpr (Featured<P>) descriptors.features = [this](Any s) { return p_.features(own(s)); };
    if constexpr (requires { p_.distance(any, any); }) {
      descriptors.distance = [this](Any a, Any b) { return p_.distance(own(a), own(b)); };
    } else if constexpr (requires { requires std::integral<typename Solution::value_type>; }) {
      descriptors.distance = [](Any a, Any b) {
        const auto [shorter, longer] = std::minmax({own(a).size(), own(b).size()});
        std::size_t differences = longer - shorter;
        for (std::size_t i = 0; i < shorter; ++i) differences += own(a)[i] == own(b)[i] ? 0 : 1;
        return static_cast<double>(differences);
      };
    } else {
      descriptors.distance = [](Any a, Any b) { return to_bytes(a) == to_bytes(b) ? 0 : 1; };
    }
  }

  [[nodiscard]] Datum datum(const Solution& s) const {
    if constexpr (requires { p_.datum(s); }) {
      return p_.datum(s);
    } else if constexpr (requires { requires std::integral<typename Solution::value_type>; }) {
      return std::vector<std::int64_t>(s.begin(), s.end());
    } else if constexpr (requires {
                           requires std::floating_point<typename Solution::value_type>;
                         }) {
      return std::vector<double>(s.begin(), s.end());
    } else {
      return std::string(p_.print(s));
    }
  }

  void add_presenter(Solution& any) {
    presenter.print = [this](Any s) { return std::string(p_.print(own(s))); };
    presenter.parse = [this](const Source& text) { return AnySolution::of(p_.parse(text)); };
    presenter.file = [this](Any s, [[maybe_unused]] const Provenance& provenance) -> std::string {
      if constexpr (requires { p_.file(own(s), provenance); }) return p_.file(own(s), provenance);
      return presenter.print(s);
    };
    if constexpr (requires {
                    { p_.formats() } -> std::same_as<FileFormats>;
                  })
      presenter.formats = p_.formats();
    presenter.datum = [this](Any s) { return datum(own(s)); };
    if constexpr (requires { p_.remarks(any); })
      presenter.remarks = [this](Any s) { return p_.remarks(own(s)); };
    if constexpr (requires { p_.picture(any); })
      presenter.picture = [this](Any s) { return p_.picture(own(s)); };
    if constexpr (requires {
                    { p_.parts(any) } -> std::same_as<PartList>;
                  })
      presenter.parts = [this](Any s) { return p_.parts(own(s)); };
    if constexpr (requires {
                    { p_.change(any, any) } -> std::same_as<std::string>;
                  })
      presenter.change = [this](Any parent, Any s) { return p_.change(own(parent), own(s)); };
    if constexpr (requires { p_.finish(any); })
      presenter.finish = [this](AnySolution& s) { p_.finish(own(s)); };
  }

  const P p_;
};

}  // namespace strider
