#pragma once

// The engine that docs/library.md shows. A test checks that the two are the same.

#include "gp/operators/breeding.hpp"
#include "gp/operators/survival.hpp"
#include "gp/strider.hpp"

namespace strider::test {

class Comma final : public Engine {
 public:
  struct Settings {
    std::size_t lambda;

    static Settings read(Options& options, const Abilities& /*abilities*/) {
      return {options.integer<std::size_t>("lambda", 8, {1, 1000}, "mutants in a generation")};
    }
  };

  Comma(const SearchContext& context, const Settings& settings)
      : context_(context), children_(settings.lambda) {}

  void advance(const Round& round) override {
    const auto select = [&](Rng& /*rng*/) -> const Individual& { return parent_; };
    context_.evaluator.evaluate(children_, {}, [&](std::size_t slot) {
      Individual& child = children_[slot];
      const Stream stream = context_.stream / round.number / slot;
      if (round.number == 0) {
        found(child, context_.seeds, slot, children_.size(), context_.problem, stream);
      } else {
        breed(child, select, {Breeding::Mix::only_mutated}, context_.evaluator, {}, stream);
      }
    });
    parent_ = fittest(children_);
    if (round.number == 0 || parent_ < best_) best_ = parent_;
  }

  double best_cost() const override { return best_.feasible_cost(); }
  AnySolution best() const override { return best_.solution; }

  void serialize(Archive& archive) override {
    archive.section("comma", 1);
    archive(parent_, best_);
  }

 private:
  SearchContext context_;
  std::vector<Individual> children_;
  Individual parent_;
  Individual best_;
};

}  // namespace strider::test
