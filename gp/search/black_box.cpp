#include "gp/search/black_box.hpp"

#include "gp/search/state_model.hpp"

namespace strider {
namespace {

class BlackBox {
 public:
  /// The mutant with its cost, so that applying it never evaluates again.
  using Move = Candidate;

  static constexpr bool calls_objective = true;

  BlackBox(Evaluator& evaluator, const Exam& exam, int batch, AnySolution start,
           std::optional<double> known_cost)
      : evaluator_(evaluator),
        exam_(exam),
        batch_(batch),
        current_{std::move(start), known_cost.value_or(no_cost)} {
    if (known_cost) return;
    evaluator_.evaluate({&current_, 1}, exam_);
    --evaluator_.tally().evaluations;  // the caller counts it
  }

  [[nodiscard]] const AnySolution& solution() const { return current_.solution; }
  [[nodiscard]] double cost() const { return current_.cost; }
  [[nodiscard]] static double cost_after(const Move& move) { return move.cost; }

  Move propose(Rng& rng) {
    if (waiting_.empty()) refill(Stream(rng()));
    --evaluator_.tally().evaluations;  // counted with its batch, and now by the caller
    Move move = std::move(waiting_.back());
    waiting_.pop_back();
    return move;
  }

  void apply(const Move& move) {
    current_ = move;
    current_hash_.reset();
    waiting_.clear();
  }

  [[nodiscard]] Move inverse(const Move& /*move*/) const { return current_; }

  [[nodiscard]] std::uint64_t hash_change(const Move& move) const {
    if (!current_hash_) current_hash_ = hash_of(current_.solution);
    return *current_hash_ ^ hash_of(move.solution);
  }

  void serialize(Archive& archive) { archive(waiting_); }

 private:
  void refill(Stream stream) {
    waiting_.resize(batch_);
    evaluator_.evaluate(waiting_, exam_, [&](std::size_t slot) {
      Rng rng(stream / slot);
      waiting_[slot].solution = current_.solution;
      evaluator_.problem().mutate(waiting_[slot].solution, rng);
    });
  }

  Evaluator& evaluator_;
  Exam exam_;
  int batch_;
  Candidate current_;
  mutable std::optional<std::uint64_t> current_hash_;
  std::vector<Candidate> waiting_;
};

}  // namespace

std::unique_ptr<AnyState> make_black_box_state(Evaluator& evaluator, const Exam& exam, int batch,
                                               const AnySolution& start,
                                               std::optional<double> known_cost) {
  return std::make_unique<StateModel<BlackBox>>(
      [&evaluator, exam, batch, known_cost](const AnySolution& solution) mutable {
        return BlackBox(evaluator, exam, batch, solution, std::exchange(known_cost, {}));
      },
      start);
}

}  // namespace strider
