#pragma once

#include "gp/search/any_solution.hpp"
#include "gp/search/concepts.hpp"

namespace strider {

/// The Parent of a Grafting problem, with its type erased.
class AnyParent {
 public:
  virtual ~AnyParent() = default;

  [[nodiscard]] virtual double cost() const = 0;
  [[nodiscard]] virtual AnySolution solution() const = 0;
  [[nodiscard]] virtual std::vector<Trait> traits() const = 0;
  virtual void breed(const AnyParent& mate, int children, Rng& rng,
                     const GraftVisitor& visit) const = 0;
  virtual void apply(const Graft& graft) = 0;
};

template <Grafting P>
class ParentModel final : public AnyParent {
 public:
  ParentModel(const P& problem, const typename P::Solution& solution)
      : parent_(problem, solution) {}

  [[nodiscard]] double cost() const override { return parent_.cost(); }
  [[nodiscard]] AnySolution solution() const override {
    return AnySolution::of(parent_.solution());
  }
  [[nodiscard]] std::vector<Trait> traits() const override { return parent_.traits(); }
  void breed(const AnyParent& mate, int children, Rng& rng,
             const GraftVisitor& visit) const override {
    parent_.breed(static_cast<const ParentModel&>(mate).parent_, children, rng, visit);
  }
  void apply(const Graft& graft) override { parent_.apply(graft); }

 private:
  typename P::Parent parent_;
};

}  // namespace strider
