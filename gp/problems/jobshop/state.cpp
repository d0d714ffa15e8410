#include "gp/problems/jobshop/state.hpp"

#include <limits>

namespace strider {

JobShop::State::State(const JobShop& problem, const Plan& plan)
    : instance_(problem.instance_),
      jobs_(instance_.quickest.jobs),
      lasts_(jobs_),
      nodes_(instance_.quickest.size() + jobs_ + 1),
      job_(nodes_.size()),
      places_(nodes_.size()),
      ends_(nodes_.size()),
      tails_(nodes_.size()),
      moves_(4 * nodes_.size()),
      delayed_(nodes_.size()),
      is_delayed_(nodes_.size()) {
  const Shop shop = instance_.assigned(plan);
  std::vector<std::int32_t> rooms(shop.machines);
  for (const auto& choices : instance_.choices) {
    for (const Shop::Operation& choice : choices) ++rooms[choice.machine];
  }
  for (const Shop::Operation& operation : shop.operations)
    rooms[operation.machine] += instance_.is_flexible() ? 0 : 1;
  machine_at_.push_back(0);
  for (std::int32_t machine = 0; machine < shop.machines; ++machine) {
    first_slots_.push_back(static_cast<std::int32_t>(machine_at_.size()));
    machine_at_.insert(machine_at_.end(), rooms[machine] + 1, machine);
  }
  slots_.resize(machine_at_.size());
  std::vector<std::int32_t> free_slots = first_slots_;
  for (const std::int32_t operation : shop.order_of(plan)) {
    const auto [machine, duration, job] = shop.operations[operation];
    const Id id = order_.emplace_back(id_of(operation));
    nodes_[id].duration = duration;
    job_[id] = job;
    lasts_[job] = std::max(lasts_[job], id);
    slots_[free_slots[machine]++] = id;
  }
  link();
}

/// Works out all that follows from slots_ and order_.
void JobShop::State::link() {
  for (std::int32_t slot = 0; const Id id : slots_) {
    if (id != 0) nodes_[id] = {nodes_[id].duration, slots_[slot - 1], slots_[slot + 1], slot};
    ++slot;
  }
  for (std::int32_t place = 0; const Id id : order_) places_[id] = place++;
  update_ends(0);
  update_tails(instance_.quickest.size() - 1);
}

void JobShop::State::serialize(Archive& archive) {
  archive(slots_, order_);
  if (archive.loading()) link();
}

Plan JobShop::State::solution() const {
  const std::int32_t size = instance_.quickest.size();
  Plan plan(size + instance_.choices.size());
  for (std::int32_t operation = 0; operation < size; ++operation) {
    const Id id = id_of(operation);
    plan[operation] = ends_[id] - nodes_[id].duration;
    if (instance_.is_flexible()) plan[size + operation] = machine_at_[nodes_[id].slot];
  }
  return plan;
}

JobShop::State::Move JobShop::State::propose(Rng& rng) {
  const std::span<const Move> moves = critical_moves(rng);
  if (!transfers_.empty() && (moves.empty() || rng.chance(0.5))) return rng.pick(transfers_).move;
  return moves.empty() ? Move{nodes_[1].slot, nodes_[1].slot} : rng.pick(moves);
}

std::optional<JobShop::State::Move> JobShop::State::propose_symmetric(Rng& rng) {
  const Id id = id_of(rng.below(instance_.quickest.size()));
  if (instance_.is_flexible() && rng.chance(0.5)) {
    // Keeping its place in order_ leaves no cycle, and the reverse move is as likely.
    const std::int32_t machine = rng.pick(choices_of(id)).machine;
    if (machine == machine_at_[nodes_[id].slot]) return std::nullopt;
    std::int32_t slot = first_slots_[machine];
    while (slots_[slot] != 0 && places_[slots_[slot]] < places_[id]) ++slot;
    return Move{nodes_[id].slot, slot};
  }
  if (nodes_[id].before == 0 || awaits_twice(id)) return std::nullopt;
  return Move{nodes_[id].slot - 1, nodes_[id].slot};
}

bool JobShop::State::awaits_twice(Id id) {
  const std::int32_t first = places_[nodes_[id].before];
  const auto stretch = std::span(order_).subspan(first, places_[id] - first);
  is_delayed_[stretch[0]] = 1;
  for (const Id other : stretch.subspan(1))
    is_delayed_[other] = is_delayed_[other - 1] | is_delayed_[nodes_[other].before];
  const bool awaits = is_delayed_[id - 1] != 0;
  for (const Id other : stretch) is_delayed_[other] = 0;
  return awaits;
}

Time JobShop::State::cost_after(Move move) {
  const std::int32_t first = shift(move).first;
  update_ends(first);
  const Time makespan = makespan_;
  const std::int32_t undone = shift({move.to, move.from}).first;
  update_ends(std::min(first, undone));
  return makespan;
}

void JobShop::State::apply(Move move) {
  const auto [first, last] = shift(move);
  update_ends(first);
  update_tails(last);
}

std::span<const JobShop::State::Move> JobShop::State::critical_moves(Rng& rng) {
  Id id = 0;
  for (Id ties = 0; const Id last : lasts_) {
    if (ends_[last] < makespan_) continue;
    ++ties;
    if (ties == 1 || rng.below(ties) == 0) id = last;
  }
  move_count_ = 0;
  transfers_.clear();
  for (bool closes = true;; closes = false) {
    const std::int32_t last = nodes_[id].slot;
    Time start = ends_[id] - nodes_[id].duration;
    while (start > 0 && ends_[nodes_[id].before] == start &&
           (ends_[id - 1] < start || rng.below(2) == 0)) {
      id = nodes_[id].before;
      start -= nodes_[id].duration;
    }
    if (nodes_[id].slot < last) add_moves(nodes_[id].slot, last, start == 0, closes);
    for (std::int32_t slot = nodes_[id].slot; instance_.is_flexible() && slot <= last; ++slot)
      add_transfers(slots_[slot], rng);
    if (start == 0) return {moves_.data(), move_count_};
    --id;
  }
}

/// The block that opens the path gains only from a new last operation, and the one that closes it
/// only from a new first one.
void JobShop::State::add_moves(std::int32_t first, std::int32_t last, bool opens, bool closes) {
  // A cycle needs a path from the job's next step to the last operation that is passed, or the
  // mirror image of that.
  const auto add_later = [&](std::int32_t from, std::int32_t to) {
    moves_[move_count_] = {from, to};
    move_count_ += surely_has_no_path(slots_[from] + 1, slots_[to]) ? 1 : 0;
  };
  const auto add_earlier = [&](std::int32_t from, std::int32_t to) {
    moves_[move_count_] = {from, to};
    move_count_ += surely_has_no_path(slots_[to], slots_[from] - 1) ? 1 : 0;
  };
  if (opens && closes) return;
  add_later(first, last);
  if (last == first + 1) return;
  add_earlier(last, first);
  // The swap of two neighbours is listed once.
  for (std::int32_t inner = first + 1; inner < last; ++inner) {
    if (!opens) add_later(first, inner);
    if (!opens && inner > first + 1) add_earlier(inner, first);
    if (!closes) add_later(inner, last);
    if (!closes && inner < last - 1) add_earlier(last, inner);
  }
}

void JobShop::State::add_transfers(Id id, Rng& rng) {
  for (const auto [machine, duration, job] : choices_of(id)) {
    if (machine == machine_at_[nodes_[id].slot]) continue;
    Transfer best{{nodes_[id].slot, 0}, std::numeric_limits<Time>::max()};
    for (std::int32_t slot = first_slots_[machine], ties = 0;; ++slot) {
      const Id before = slots_[slot - 1];
      const Id after = slots_[slot];
      if (before != 0 && !surely_has_no_path(id + 1, before)) break;
      const Time estimate = std::max(ends_[id - 1], ends_[before]) + duration +
                            std::max(tails_[id + 1], tails_[after]);
      if (estimate <= best.estimate && (after == 0 || surely_has_no_path(after, id - 1))) {
        ties = estimate < best.estimate ? 1 : ties + 1;
        if (ties == 1 || rng.below(ties) == 0) best = {{best.move.from, slot}, estimate};
      }
      if (after == 0) break;
    }
    if (best.move.to != 0) transfers_.push_back(best);
  }
}

void JobShop::State::relink(std::int32_t first_slot, std::int32_t last_slot) {
  for (std::int32_t slot = first_slot; slot <= last_slot; ++slot) nodes_[slots_[slot]].slot = slot;
  for (std::int32_t slot = first_slot; slot <= last_slot + 1; ++slot) {
    nodes_[slots_[slot]].before = slots_[slot - 1];
    nodes_[slots_[slot - 1]].after = slots_[slot];
  }
}

std::pair<std::int32_t, std::int32_t> JobShop::State::shift(Move move) {
  if (is_transfer(move)) return transfer(move);
  const auto [low, high] = std::minmax(move.from, move.to);
  const Id early = slots_[low];
  const Id late = slots_[high];
  const auto begin = slots_.begin();
  std::rotate(begin + low, begin + (move.from < move.to ? low + 1 : high), begin + high + 1);
  relink(low, high);
  return delay(early, late);
}

std::pair<std::int32_t, std::int32_t> JobShop::State::transfer(Move move) {
  const Id id = slots_[move.from];
  std::int32_t end = move.from;
  for (; slots_[end] != 0; ++end) slots_[end] = slots_[end + 1];
  relink(move.from, end - 1);
  end = move.to;
  for (Id carried = id; carried != 0; ++end) std::swap(carried, slots_[end]);
  relink(move.to, end - 1);
  Node& node = nodes_[id];
  node.duration =
      std::ranges::find(choices_of(id), machine_at_[move.to], &Shop::Operation::machine)->duration;
  if (node.before != 0 && places_[node.before] > places_[id]) return delay(id, node.before);
  if (node.after != 0 && places_[node.after] < places_[id]) return delay(node.after, id);
  return {places_[id], places_[id]};
}

/// `early` goes behind the rest, with all that await it.
std::pair<std::int32_t, std::int32_t> JobShop::State::delay(Id early, Id late) {
  const std::int32_t first = places_[early];
  const std::int32_t last = places_[late];
  std::int32_t kept = first;
  std::int32_t delays = 0;
  is_delayed_[delayed_[delays++] = early] = 1;
  for (std::int32_t place = first + 1; place <= last; ++place) {
    const Id id = order_[place];
    const std::int32_t waits = is_delayed_[id] =
        is_delayed_[id - 1] | is_delayed_[nodes_[id].before];
    order_[places_[id] = kept] = delayed_[delays] = id;
    kept += 1 - waits;
    delays += waits;
  }
  for (const Id id : std::span(delayed_).first(delays)) {
    order_[places_[id] = kept++] = id;
    is_delayed_[id] = 0;
  }
  return {first, last};
}

void JobShop::State::update_ends(std::int32_t first_place) {
  for (const Id id : std::span(order_).subspan(first_place))
    ends_[id] = std::max(ends_[id - 1], ends_[nodes_[id].before]) + nodes_[id].duration;
  Time makespan = 0;
  for (const Id last : lasts_) makespan = std::max(makespan, ends_[last]);
  makespan_ = makespan;
}

void JobShop::State::update_tails(std::int32_t last_place) {
  for (std::ptrdiff_t place = last_place; place >= 0; --place) {
    const Id id = order_[place];
    tails_[id] = std::max(tails_[id + 1], tails_[nodes_[id].after]) + nodes_[id].duration;
  }
}

}  // namespace strider
