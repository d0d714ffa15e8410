#pragma once

#include <stdexcept>

#include "gp/search/moves/any_state.hpp"
#include "gp/search/moves/metropolis.hpp"

namespace strider {

/// Instantiates the inner loops for one kind of state.
template <MoveState State>
class StateModel final : public AnyState {
  using Solution = typename Tracked<State>::Solution;

 public:
  StateModel(typename Tracked<State>::Builder build, const Solution& start)
      : state_(std::move(build), start) {}

  [[nodiscard]] double cost() const override { return state_->cost(); }
  [[nodiscard]] AnySolution solution() const override {
    return AnySolution::of(state_->solution());
  }
  [[nodiscard]] std::uint64_t fingerprint() const override { return fingerprint_of(*state_); }

  [[nodiscard]] double record_cost() const override { return state_.record_cost(); }
  [[nodiscard]] AnySolution record() const override { return AnySolution::of(state_.record()); }
  [[nodiscard]] std::vector<std::uint64_t>& visits() override { return state_.visits(); }

  void reset(const AnySolution& solution) override { state_.reset(solution.as<Solution>()); }
  void mark() override { state_.mark(); }
  void rewind() override { state_.rewind(); }

  bool relax([[maybe_unused]] bool on) override {
    if constexpr (Narrowed<State>) {
      if (const auto start = state_->relaxed(on)) {
        state_.reset(*start);
        return true;
      }
    }
    return false;
  }

  void kick(Rng& rng) override {
    if constexpr (requires { state_->kick(rng); }) {
      state_.apply(state_->kick(rng));
    } else {
      state_.apply(state_->propose(rng));
    }
  }

  [[nodiscard]] double probe(Rng& rng) override { return state_.probe(state_->propose(rng)); }

  void serialize(Archive& archive) override { state_.serialize(archive); }

  bool climb(const ClimbSettings& settings, ClimbMemory& memory, Rng& rng, Meter meter) override {
    return strider::climb(state_, settings, memory, rng, meter);
  }

  void metropolis(double temperature, Rng& rng, Meter meter) override {
    strider::metropolis(state_, temperature, rng, meter);
  }

  void sample(double temperature, Rng& rng, Meter meter) override {
    strider::metropolis<Balanced<State>>(state_, temperature, rng, meter);
  }

  bool tabu(const TabuSettings& settings, TabuMemory& memory, Rng& rng, Meter meter) override {
    return strider::tabu(state_, settings, memory, rng, meter);
  }

  void repair([[maybe_unused]] const RepairSettings& settings,
              [[maybe_unused]] std::uint64_t step_limit, [[maybe_unused]] Rng& rng,
              [[maybe_unused]] Meter meter) override {
    if constexpr (Focused<State>) return strider::repair(state_, settings, step_limit, rng, meter);
    throw std::logic_error("this problem has no violations to repair");
  }

  std::vector<Successor> successors(const SuccessorQuery& query, Rng& rng, Tally& tally) override {
    return strider::successors(*state_, query, rng, tally);
  }

 private:
  Tracked<State> state_;
};

}  // namespace strider
