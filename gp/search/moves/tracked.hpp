#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "gp/search/any_solution.hpp"
#include "gp/search/state_concepts.hpp"

namespace strider {

/// A state whose propose() calls the objective. The loop still counts each proposal, once it has
/// been made; the state adds whatever else it spends to the same tally.
template <class State>
concept Evaluating = State::calls_objective;

/// A state that remembers its record, the first solution with the lowest cost that it has had,
/// and can go back to a mark. Loops look at the state through ->, and move it with apply().
template <MoveState State>
class Tracked {
 public:
  using Move = typename State::Move;
  using Solution = std::remove_cvref_t<decltype(std::declval<State&>().solution())>;
  using Builder = std::function<State(const Solution&)>;

  Tracked(Builder build, const Solution& start)
      : build_(std::move(build)),
        state_(build_(start)),
        record_cost_(state_->cost()),
        longest_trail_(256 + length_of(start) / 4) {
    if constexpr (Numbered<State>) visits_.resize(state_->state_count());
  }

  State& operator*() { return *state_; }
  const State& operator*() const { return *state_; }
  State* operator->() { return &*state_; }
  const State* operator->() const { return &*state_; }

  void apply(const Move& move) {
    if constexpr (Reversible<State>) {
      if (marked_) since_mark_.push_back(state_->inverse(move));
      if (!kept_ && since_record_.size() >= longest_trail_) keep_record();
      if (!kept_) since_record_.push_back(state_->inverse(move));
    } else if (!kept_ && state_->cost_after(move) >= record_cost_) {
      keep_record();
    }
    state_->apply(move);
    arrive();
  }

  /// The cost after a move that is not made. Where it leads may still become the record.
  double probe(const Move& move) {
    const double cost = state_->cost_after(move);
    if (!(cost < record_cost_)) return cost;
    State next = *state_;
    next.apply(move);
    record_ = next.solution();
    record_cost_ = next.cost();
    kept_ = true;
    since_record_.clear();
    return cost;
  }

  /// Makes the present solution the record, if it is as good.
  void renew_record() {
    if (state_->cost() != record_cost_) return;
    kept_ = false;
    since_record_.clear();
  }

  /// Counts a step that leaves the state where it is.
  void stay() {
    if constexpr (Numbered<State>) ++visits_[state_->state_number()];
  }

  /// Jumps to any solution. The record stands; the mark does not.
  void reset(const Solution& solution) {
    if (!kept_) keep_record();
    marked_ = false;
    since_mark_.clear();
    state_.emplace(build_(solution));
    arrive();
  }

  void mark() {
    marked_ = true;
    since_mark_.clear();
    if constexpr (!Reversible<State>) mark_ = state_->solution();
  }

  /// Goes back to the mark, which stays set.
  void rewind() {
    if constexpr (Reversible<State>) {
      marked_ = false;
      // The way back to a record from before the mark gets shorter, not longer.
      const bool retraces = !kept_ && since_record_.size() >= since_mark_.size();
      for (; !since_mark_.empty(); since_mark_.pop_back()) {
        if (retraces) {
          since_record_.pop_back();
          state_->apply(since_mark_.back());
          stay();
        } else {
          apply(since_mark_.back());
        }
      }
    } else {
      reset(mark_);
    }
    marked_ = true;
  }

  [[nodiscard]] double record_cost() const { return record_cost_; }

  [[nodiscard]] Solution record() const {
    if (kept_) return record_;
    if (since_record_.empty()) return state_->solution();
    const std::vector<Move> way_back(since_record_.rbegin(), since_record_.rend());
    if constexpr (requires { state_->solution_after(way_back); }) {
      return state_->solution_after(way_back);
    } else {
      State earlier = *state_;
      for (const Move& undo : way_back) earlier.apply(undo);
      return earlier.solution();
    }
  }

  /// For each state, the steps that ended there. Empty unless the states are Numbered.
  [[nodiscard]] std::vector<std::uint64_t>& visits() { return visits_; }

  /// Everything but the present solution.
  void serialize(Archive& archive) {
    if (!kept_) keep_record();
    archive(record_cost_, record_, marked_, mark_, visits_);
    if constexpr (Reversible<State>) archive(since_mark_);
    if constexpr (requires { state_->serialize(archive); }) state_->serialize(archive);
  }

 private:
  void arrive() {
    stay();
    if (!(state_->cost() < record_cost_)) return;
    record_cost_ = state_->cost();
    kept_ = false;
    since_record_.clear();
  }

  [[gnu::noinline]] void keep_record() {
    record_ = record();
    kept_ = true;
    since_record_.clear();
  }

  Builder build_;
  std::optional<State> state_;  ///< never empty; a State need not be assignable

  double record_cost_;
  bool kept_ = false;  ///< whether record_ holds the record; if not, since_record_ leads back to it
  Solution record_{};
  std::vector<Move> since_record_;
  std::size_t longest_trail_;  ///< long enough to pay for a copy of the state

  bool marked_ = false;
  Solution mark_{};
  std::vector<Move> since_mark_;

  std::vector<std::uint64_t> visits_;
};

}  // namespace strider
