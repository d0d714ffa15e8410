#pragma once

#include "gp/problems/qap/qap.hpp"

namespace strider {

/// Two facilities trade locations.
class Qap::State {
 public:
  using Move = Swap;

  State(const Qap& problem, const Solution& places)
      : n_(problem.instance_.size()),
        cost_(problem.cost(places)),
        table_(std::visit([&](const auto& terms) { return Table(SwapTable(terms, places)); },
                          problem.terms_)) {}

  [[nodiscard]] const Solution& solution() const {
    return *std::visit([](const auto& table) { return &table.places(); }, table_);
  }
  [[nodiscard]] double cost() const { return cost_; }

  [[nodiscard]] Move propose(Rng& rng) const {
    const std::int32_t r = rng.below(n_);
    return {r, (r + 1 + rng.below(n_ - 1)) % n_};
  }

  [[nodiscard]] double cost_after(Move move) const {
    return std::visit([&](const auto& table) { return cost_ + table.change(move); }, table_);
  }

  void apply(Move move) {
    cost_ = cost_after(move);
    std::visit([&](auto& table) { table.apply(move); }, table_);
  }

  [[nodiscard]] std::uint64_t move_count() const { return n_ * (n_ - 1) / 2; }

  void for_each_move(auto&& visit, const double& bound) {
    std::visit([&](auto& table) { table.scan(cost_, bound, visit); }, table_);
  }

  /// An attribute is a facility at a location.
  [[nodiscard]] std::uint64_t attribute_count() const { return placing(n_, 0); }

  void for_each_lost(Move move, auto&& ban) const {
    ban(placing(move.r, solution()[move.r]));
    ban(placing(move.s, solution()[move.s]));
  }

  /// As in Taillard's robust tabu search, a swap is banned only if both facilities would go back.
  [[nodiscard]] bool is_tabu(Move move, auto&& is_banned) const {
    const bool first = is_banned(placing(move.r, solution()[move.s]));
    const bool second = is_banned(placing(move.s, solution()[move.r]));
    return first && second;
  }

 private:
  using Table = std::variant<SwapTable<std::int32_t>, SwapTable<double>>;

  [[nodiscard]] std::uint64_t placing(std::int32_t facility, std::int32_t location) const {
    return facility * n_ + location;
  }

  std::int32_t n_;
  double cost_;
  Table table_;
};

}  // namespace strider
