#include "gp/engines/local/black_box.hpp"

#include "gp/operators/breeding.hpp"
#include "gp/search/moves/state_model.hpp"

namespace strider {
namespace {

/// A solution with its cost, so that applying it never evaluates again. The state and its trails
/// share one, and do not copy it.
struct Mutant {
  std::shared_ptr<Individual> shared;

  void save(Writer& writer) const { writer(*shared); }
  void load(Reader& reader) { reader(*(shared = std::make_shared<Individual>())); }
};

class BlackBox {
 public:
  using Move = Mutant;

  static constexpr bool calls_objective = true;

  BlackBox(Evaluator& evaluator, const Cases& cases, int batch, AnySolution start,
           std::optional<double> known_cost)
      : evaluator_(evaluator),
        cases_(cases),
        batch_size_(batch),
        nested_(mutation.tuning.nested(evaluator.problem())),
        current_(std::make_shared<Individual>(std::move(start), known_cost.value_or(no_cost))) {
    if (known_cost) return;
    evaluator_.evaluate({current_.get(), 1}, cases_);
    current_->cost = current_->feasible_cost();
    --evaluator_.tally().evaluations;  // the caller counts it
  }

  [[nodiscard]] const AnySolution& solution() const { return current_->solution; }
  [[nodiscard]] double cost() const { return current_->cost; }
  [[nodiscard]] static double cost_after(const Move& move) { return move.shared->cost; }

  Move propose(Rng& rng) {
    if (waiting_ == 0) refill(Stream(rng()));
    --evaluator_.tally().evaluations;  // counted with its batch, and now by the caller
    // If the last proposal was refused, the next mutant gets its memory.
    if (proposed_.use_count() != 1) proposed_ = std::make_shared<Individual>();
    Individual& next = batch_[--waiting_];
    std::swap(proposed_->solution, next.solution);
    proposed_->cost = next.feasible_cost();
    return {proposed_};
  }

  void apply(const Move& move) {
    current_ = move.shared;
    current_hash_.reset();
    waiting_ = 0;
  }

  [[nodiscard]] Move inverse(const Move& /*move*/) const { return {current_}; }

  [[nodiscard]] std::uint64_t hash_change(const Move& move) const {
    if (!current_hash_) current_hash_ = hash_of(current_->solution);
    return *current_hash_ ^ hash_of(move.shared->solution);
  }

  void serialize(Archive& archive) {
    batch_.resize(waiting_);
    archive(batch_);
    waiting_ = batch_.size();
  }

 private:
  static constexpr Breeding mutation{Breeding::Mix::only_mutated};

  void refill(Stream stream) {
    batch_.resize(batch_size_);
    const Select current = [this](Rng& /*rng*/) -> const Individual& { return *current_; };
    const auto make = [&](std::size_t slot) {
      breed(batch_[slot], current, mutation, evaluator_, cases_, stream / slot);
    };
    evaluator_.evaluate(batch_, cases_, std::cref(make), nested_);
    waiting_ = batch_size_;
  }

  Evaluator& evaluator_;
  Cases cases_;
  std::size_t batch_size_;
  std::uint64_t nested_;
  std::shared_ptr<Individual> current_;
  std::shared_ptr<Individual> proposed_;
  mutable std::optional<std::uint64_t> current_hash_;
  std::vector<Individual> batch_;
  std::size_t waiting_ = 0;  ///< the mutants at the front of the batch, not yet proposed
};

}  // namespace

std::unique_ptr<AnyState> make_black_box_state(Evaluator& evaluator, const Cases& cases, int batch,
                                               const AnySolution& start,
                                               std::optional<double> known_cost) {
  return std::make_unique<StateModel<BlackBox>>(
      [&evaluator, cases, batch, known_cost](const AnySolution& solution) mutable {
        return BlackBox(evaluator, cases, batch, solution, std::exchange(known_cost, {}));
      },
      start);
}

}  // namespace strider
