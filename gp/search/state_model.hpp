#pragma once

#include "gp/search/any_state.hpp"

namespace strider {

/// Instantiates the inner loops for one kind of state.
template <MoveState State>
class StateModel final : public AnyState {
 public:
  explicit StateModel(auto&&... arguments)
      : state_(std::forward<decltype(arguments)>(arguments)...) {}

  [[nodiscard]] double cost() const override { return state_.cost(); }
  [[nodiscard]] AnySolution solution() const override { return AnySolution::of(state_.solution()); }

  void serialize(Archive& archive) override {
    if constexpr (requires { state_.serialize(archive); }) state_.serialize(archive);
  }

  bool climb(const ClimbSettings& settings, ClimbMemory& memory, Rng& rng, Meter meter) override {
    return strider::climb(state_, settings, memory, rng, meter);
  }

 private:
  State state_;
};

}  // namespace strider
