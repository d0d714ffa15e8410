#pragma once

#include "gp/problems/color/coloring.hpp"
#include "gp/problems/color/conflict_table.hpp"

namespace strider {

/// A vertex in conflict takes another colour, as in Hertz and de Werra's TabuCol. Where the fewest
/// colours are sought and no conflict is left, the only move goes down a level.
class Coloring::State {
 public:
  struct Move {
    Vertex vertex;
    Hue color;
  };

  State(const Coloring& problem, Solution solution)
      : problem_(&problem),
        solution_(std::move(solution)),
        table_(problem.graph_, solution_.attempt) {}

  [[nodiscard]] const Solution& solution() const { return solution_; }
  [[nodiscard]] double cost() const { return problem_->cost_of(colors(), table_.conflicts()); }

  [[nodiscard]] Move propose(Rng& rng) const {
    if (is_level_done()) return {descent, 0};
    return recoloring(
        table_.conflicts() > 0 ? rng.pick(table_.conflicted()) : rng.below(problem_->graph_.size()),
        rng);
  }

  /// Any vertex takes another colour. Where the fewest are sought, no class may become empty.
  [[nodiscard]] std::optional<Move> propose_symmetric(Rng& rng) const {
    if (is_level_done()) return Move{descent, 0};
    const Vertex vertex = rng.below(problem_->graph_.size());
    if (problem_->seeks_fewest() && is_alone(vertex)) return std::nullopt;
    return recoloring(vertex, rng);
  }

  [[nodiscard]] double cost_after(Move move) const {
    if (move.vertex == descent) return problem_->cost(problem_->descended(solution_));
    const int change = damage(move) - table_.count(move.vertex, color_of(move.vertex));
    return problem_->cost_of(colors(), table_.conflicts() + change);
  }

  void apply(Move move) {
    if (move.vertex == descent) {
      *this = State(*problem_, problem_->descended(solution_));
    } else {
      table_.recolor(move.vertex, move.color);
      solution_.attempt.colors[move.vertex] = move.color;
    }
  }

  [[nodiscard]] std::uint64_t move_count() const {
    return is_level_done() ? 1 : table_.scanned().size() * (colors() - 1);
  }

  /// The best moves seldom add a conflict, so those that do are looked for only when needed.
  void for_each_move(auto&& visit, const double& bound) {
    if (is_level_done()) {
      visit(Move{descent, 0}, cost_after({descent, 0}));
      return;
    }
    constexpr int most = Graph::highest_degree;
    const double here = cost();
    const double unit = problem_->conflict_cost_;
    for (const auto& [low, high] : {std::pair(-most, 0), {1, 1}, {2, most}}) {
      if (here + unit * low > bound) return;
      table_.for_each_move(low, high, [&](Vertex vertex, Hue color, int change) {
        visit(Move{vertex, color}, here + unit * change);
      });
    }
  }

  /// An attribute is a vertex with a colour.
  [[nodiscard]] std::uint64_t attribute_count() const { return solution_.size() * colors(); }

  void for_each_lost(Move move, auto&& ban) const {
    if (move.vertex != descent) ban(number_of({move.vertex, color_of(move.vertex)}));
  }

  [[nodiscard]] bool is_tabu(Move move, auto&& is_banned) const {
    return move.vertex != descent && is_banned(number_of(move));
  }

  [[nodiscard]] double strain() const { return static_cast<double>(table_.conflicted().size()); }

  [[nodiscard]] Vertex pick_violation(Rng& rng) const { return propose(rng).vertex; }

  void for_each_repair(Vertex vertex, Rng& /*rng*/, auto&& visit) const {
    if (vertex == descent || colors() == 1) {
      visit(Move{vertex, 0});
      return;
    }
    for (Hue color = 0; color < colors(); ++color) {
      if (color != color_of(vertex)) visit(Move{vertex, color});
    }
  }

  [[nodiscard]] int damage(Move move) const {
    return move.vertex == descent ? 0 : table_.count(move.vertex, move.color);
  }

  [[nodiscard]] std::uint64_t fingerprint() const {
    const std::vector<Hue>& hues = solution_.attempt.colors;
    return hash_bytes({reinterpret_cast<const char*>(hues.data()), hues.size() * sizeof(Hue)});
  }

  void serialize(Archive& archive) { table_.serialize(archive); }

 private:
  /// Stands for the vertex in the move that goes down a level.
  static constexpr Vertex descent = -1;

  [[nodiscard]] Hue colors() const { return solution_.attempt.count; }
  [[nodiscard]] Hue color_of(Vertex vertex) const { return solution_.attempt.colors[vertex]; }
  [[nodiscard]] Move recoloring(Vertex vertex, Rng& rng) const {
    return {vertex, static_cast<Hue>((color_of(vertex) + 1 + rng.below(colors() - 1)) % colors())};
  }
  [[nodiscard]] bool is_alone(Vertex vertex) const {
    for (Vertex other = 0; other < problem_->graph_.size(); ++other) {
      if (color_of(other) == color_of(vertex) && other != vertex) return false;
    }
    return true;
  }
  [[nodiscard]] bool is_level_done() const {
    return table_.conflicts() == 0 && problem_->seeks_fewest() && colors() > 1;
  }
  [[nodiscard]] std::uint64_t number_of(Move move) const {
    return static_cast<std::uint64_t>(move.vertex) * colors() + move.color;
  }

  const Coloring* problem_;
  Solution solution_;
  ConflictTable table_;
};

}  // namespace strider
