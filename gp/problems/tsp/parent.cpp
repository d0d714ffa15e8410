#include "gp/problems/tsp/parent.hpp"

#include <algorithm>

#include "gp/problems/tsp/ab_cycles.hpp"
#include "gp/problems/tsp/splice.hpp"

namespace strider::tsp {
namespace {

/// Memory as large as a tour, which a brood must not pay to set up. It carries no result over.
struct Workshop {
  AbCycles cycles;
  Splice splice;
  Graft graft;
};

Workshop& workshop() {
  thread_local Workshop own;
  return own;
}

/// The children of one pair.
class Litter {
 public:
  Litter(const Cities& cities, const Neighbours& neighbours, const Ring& tour, Length length,
         const GraftVisitor& visit)
      : cities_(cities), neighbours_(neighbours), tour_(tour), length_(length), visit_(visit) {}

  /// Returns whether the child is shorter than its parent.
  bool try_single(std::size_t cycle) {
    splice_.begin(tour_);
    return finish(take(cycle));
  }

  /// Takes, with a cycle, the smaller ones that run between the subtours that it leaves.
  void try_block(std::size_t centre, int layers) {
    std::vector<std::size_t> block{centre};
    splice_.begin(tour_);
    Length gain = take(centre);
    for (; layers > 0 && splice_.find_subtours() > 1; --layers) {
      const std::size_t taken = block.size();
      for (std::size_t i = 0; i < cycles_.size(); ++i) {
        if (cycles_[i].size() <= cycles_[centre].size() && straddles(i) &&
            !std::ranges::contains(block, i))
          block.push_back(i);
      }
      if (block.size() == taken) break;
      for (const std::size_t cycle : std::span(block).subspan(taken)) gain += take(cycle);
    }
    finish(gain);
  }

 private:
  bool straddles(std::size_t cycle) {
    const int first = splice_.subtour_of(cycles_[cycle][0]);
    return std::ranges::any_of(cycles_[cycle],
                               [&](City city) { return splice_.subtour_of(city) != first; });
  }

  /// Exchanges a cycle's edges, and returns what that gains.
  Length take(std::size_t cycle) {
    const std::span<const City> path = cycles_[cycle];
    Length gain = 0;
    for (std::size_t i = 1; i < path.size(); i += 2) {
      splice_.remove(path[i - 1], path[i]);
      gain += cities_.distance(path[i - 1], path[i]) - cities_.distance(path[i], path[i + 1]);
    }
    for (std::size_t i = 1; i < path.size(); i += 2) splice_.add(path[i], path[i + 1]);
    return gain;
  }

  bool finish(Length gain) {
    const std::optional<Length> mending = splice_.mend(cities_, neighbours_, gain);
    if (!mending || *mending >= gain) return false;
    splice_.describe(graft_);
    graft_.cost = cities_.in_units(length_ - gain + *mending);
    visit_(graft_);
    return true;
  }

  const Cities& cities_;
  const Neighbours& neighbours_;
  const Ring& tour_;
  Length length_;
  const GraftVisitor& visit_;
  const AbCycles& cycles_ = workshop().cycles;
  Splice& splice_ = workshop().splice;
  Graft& graft_ = workshop().graft;
};

}  // namespace

Tsp::Parent::Parent(const Tsp& problem, const Order& order)
    : stops_(problem.stops_),
      cities_(stops_.places()),
      neighbours_(problem.neighbours()),
      ring_(stops_.contracted(order)),
      length_(cities_.length(ring_.order)) {}

std::vector<Trait> Tsp::Parent::traits() const {
  std::vector<Trait> edges;
  for (City city = 0; city < ring_.size(); ++city) {
    for (const City link : ring_.links[city]) {
      if (city < link) edges.push_back({city, link});
    }
  }
  return edges;
}

void Tsp::Parent::breed(const Parent& mate, int children, Rng& rng,
                        const GraftVisitor& visit) const {
  constexpr std::size_t few_cycles = 100;
  constexpr int most_layers = 6;
  AbCycles& cycles = workshop().cycles;
  cycles.begin(ring_, mate.ring_, rng);
  Litter litter(cities_, neighbours_, ring_, length_, visit);
  bool gained = false;
  for (int child = 0; child < children && cycles.trace(rng); ++child)
    gained |= litter.try_single(child);
  if (gained) return;

  // Tours that are nearly alike may differ in what no single cycle can carry over.
  while (cycles.trace(rng)) {
    if (cycles.size() > few_cycles) return;
  }
  const std::size_t blocks = std::min<std::size_t>(children, cycles.size()) / 2;
  for (std::size_t child = 0; child < blocks; ++child) {
    std::array<std::size_t, 4> drawn{};
    for (std::size_t& cycle : drawn) cycle = rng.below(cycles.size());
    const std::size_t centre =
        std::ranges::max(drawn, {}, [&](std::size_t cycle) { return cycles[cycle].size(); });
    litter.try_block(centre, 1 + rng.below(most_layers));
  }
}

void Tsp::Parent::apply(const Graft& graft) {
  Splice& splice = workshop().splice;
  splice.begin(ring_);
  for (const auto [a, b] : graft.lost) {
    splice.remove(a, b);
    length_ -= cities_.distance(a, b);
  }
  for (const auto [a, b] : graft.gained) {
    splice.add(a, b);
    length_ += cities_.distance(a, b);
  }
  splice.commit(ring_);
}

}  // namespace strider::tsp
