#pragma once

#include "gp/search/any_solution.hpp"
#include "gp/search/moves/climb.hpp"
#include "gp/search/moves/repair.hpp"
#include "gp/search/moves/successors.hpp"
#include "gp/search/moves/tabu.hpp"

namespace strider {

/// A MoveState with its type erased. Each inner loop is one virtual call that makes thousands of
/// inlined moves, so engines compile once and cheap moves stay cheap. Tracked and the loops
/// describe the members.
class AnyState {
 public:
  virtual ~AnyState() = default;

  [[nodiscard]] virtual double cost() const = 0;
  [[nodiscard]] virtual AnySolution solution() const = 0;
  [[nodiscard]] virtual std::uint64_t fingerprint() const = 0;

  [[nodiscard]] virtual double record_cost() const = 0;
  [[nodiscard]] virtual AnySolution record() const = 0;
  [[nodiscard]] virtual std::vector<std::uint64_t>& visits() = 0;

  virtual void reset(const AnySolution& solution) = 0;
  virtual void mark() = 0;
  virtual void rewind() = 0;

  /// Drops or takes up the deductions of a Narrowed state. Returns whether that changed anything.
  virtual bool relax(bool on) = 0;

  /// Makes one random move, whatever it costs.
  virtual void kick(Rng& rng) = 0;

  /// The cost after a random move, which is not made. Where it leads may become the record.
  [[nodiscard]] virtual double probe(Rng& rng) = 0;

  /// What the state holds besides its solution and could not rebuild, such as a list's order.
  virtual void serialize(Archive& archive) = 0;

  virtual bool climb(const ClimbSettings& settings, ClimbMemory& memory, Rng& rng, Meter meter) = 0;
  virtual void metropolis(double temperature, Rng& rng, Meter meter) = 0;
  virtual void sample(double temperature, Rng& rng, Meter meter) = 0;
  virtual bool tabu(const TabuSettings& settings, TabuMemory& memory, Rng& rng, Meter meter) = 0;
  virtual void repair(const RepairSettings& settings, std::uint64_t step_limit, Rng& rng,
                      Meter meter) = 0;
  virtual std::vector<Successor> successors(const SuccessorQuery& query, Rng& rng,
                                            Tally& tally) = 0;
};

}  // namespace strider
