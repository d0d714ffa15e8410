#include "gp/problems/jobshop/state.hpp"

namespace strider {

JobShop::State::State(const JobShop& problem, const Timetable& starts)
    : jobs_(problem.shop_.jobs),
      machines_(problem.shop_.machines),
      nodes_(jobs_ * (machines_ + 1) + 1),
      job_(nodes_.size()),
      slots_(machines_ * (jobs_ + 1) + 1),
      places_(nodes_.size()),
      ends_(nodes_.size()),
      tails_(nodes_.size()),
      moves_(4 * starts.size()),
      delayed_(starts.size()),
      is_delayed_(nodes_.size()) {
  std::vector<std::int32_t> served(machines_);
  for (const std::int32_t operation : problem.shop_.order_of(starts)) {
    const auto [machine, duration] = problem.shop_.operations[operation];
    const Id id = order_.emplace_back(id_of(operation));
    nodes_[id].duration = duration;
    job_[id] = operation / machines_;
    slots_[machine * (jobs_ + 1) + ++served[machine]] = id;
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
  update_tails(jobs_ * machines_ - 1);
}

void JobShop::State::serialize(Archive& archive) {
  archive(slots_, order_);
  if (archive.loading()) link();
}

Timetable JobShop::State::solution() const {
  Timetable starts;
  starts.reserve(order_.size());
  for (Id first = 1; first < std::ssize(nodes_); first += machines_ + 1) {
    for (Id id = first; id < first + machines_; ++id)
      starts.push_back(ends_[id] - nodes_[id].duration);
  }
  return starts;
}

JobShop::State::Move JobShop::State::propose(Rng& rng) {
  const std::span<const Move> moves = critical_moves(rng);
  return moves.empty() ? Move{1, 1} : rng.pick(moves);
}

std::optional<JobShop::State::Move> JobShop::State::propose_symmetric(Rng& rng) {
  const Id id = id_of(rng.below(jobs_ * machines_));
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
  for (Id last = machines_, ties = 0; last < std::ssize(nodes_); last += machines_ + 1) {
    if (ends_[last] < makespan_) continue;
    ++ties;
    if (ties == 1 || rng.below(ties) == 0) id = last;
  }
  move_count_ = 0;
  for (bool closes = true;; closes = false) {
    const std::int32_t last = nodes_[id].slot;
    Time start = ends_[id] - nodes_[id].duration;
    while (start > 0 && ends_[nodes_[id].before] == start &&
           (ends_[id - 1] < start || rng.below(2) == 0)) {
      id = nodes_[id].before;
      start -= nodes_[id].duration;
    }
    if (nodes_[id].slot < last) add_moves(nodes_[id].slot, last, start == 0, closes);
    if (start == 0) return {moves_.data(), move_count_};
    --id;
  }
}

/// The block that opens the path gains only from a new last operation, and the one that closes it
/// only from a new first one.
void JobShop::State::add_moves(std::int32_t first, std::int32_t last, bool opens, bool closes) {
  // A cycle needs a path from the job's next step to the last operation that is passed, or the
  // mirror image of that. Such a path would show in the ends and in the tails.
  const auto has_no_path = [&](Id from, Id to) {
    const Time duration = nodes_[from].duration;
    return static_cast<int>(tails_[from] - duration < tails_[to]) |
           static_cast<int>(ends_[from] > ends_[to] - nodes_[to].duration);
  };
  const auto add_later = [&](std::int32_t from, std::int32_t to) {
    moves_[move_count_] = {from, to};
    move_count_ += has_no_path(slots_[from] + 1, slots_[to]);
  };
  const auto add_earlier = [&](std::int32_t from, std::int32_t to) {
    moves_[move_count_] = {from, to};
    move_count_ += has_no_path(slots_[to], slots_[from] - 1);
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

std::pair<std::int32_t, std::int32_t> JobShop::State::shift(Move move) {
  const auto [low, high] = std::minmax(move.from, move.to);
  const Id early = slots_[low];
  const std::int32_t first = places_[early];
  const std::int32_t last = places_[slots_[high]];
  const auto begin = slots_.begin();
  std::rotate(begin + low, begin + (move.from < move.to ? low + 1 : high), begin + high + 1);
  for (std::int32_t slot = low; slot <= high; ++slot) nodes_[slots_[slot]].slot = slot;
  for (std::int32_t slot = low; slot <= high + 1; ++slot) {
    nodes_[slots_[slot]].before = slots_[slot - 1];
    nodes_[slots_[slot - 1]].after = slots_[slot];
  }
  // Only one arc now points backwards, to `early`. It goes behind the rest, with all that await it.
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
  for (Id last = machines_; last < std::ssize(nodes_); last += machines_ + 1)
    makespan = std::max(makespan, ends_[last]);
  makespan_ = makespan;
}

void JobShop::State::update_tails(std::int32_t last_place) {
  for (std::ptrdiff_t place = last_place; place >= 0; --place) {
    const Id id = order_[place];
    tails_[id] = std::max(tails_[id + 1], tails_[nodes_[id].after]) + nodes_[id].duration;
  }
}

}  // namespace strider
