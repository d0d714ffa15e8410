#include "gp/run/pedigree.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <ranges>
#include <unordered_map>
#include <unordered_set>

namespace strider {
namespace {

constexpr std::size_t most_fresh_births = 1 << 17;
constexpr std::size_t most_ancestors = 2048;
constexpr std::size_t most_kept_bulk = 1 << 17;

/// The ids that are looked for on the way back through the births.
class Wanted {
 public:
  explicit Wanted(std::span<const std::uint64_t> ids) {
    for (const std::uint64_t id : ids) add(id);
  }

  /// Whether this birth was wanted. If so, its parent now is.
  bool claim(const Birth& birth) {
    if (!maybe_[birth.id % maybe_.size()] || ids_.erase(birth.id) == 0) return false;
    add(birth.parent);
    return true;
  }

 private:
  void add(std::uint64_t id) {
    maybe_.set(id % maybe_.size());
    ids_.insert(id);
  }

  std::bitset<1 << 16> maybe_;  ///< spares nearly all births the hash table
  std::unordered_set<std::uint64_t> ids_;
};

std::unordered_map<std::uint64_t, std::size_t> places_of(std::span<const Ancestor> ancestors) {
  std::unordered_map<std::uint64_t, std::size_t> places(ancestors.size());
  for (std::size_t i = 0; i < ancestors.size(); ++i) places[ancestors[i].id] = i;
  return places;
}

}  // namespace

ByKind kinds_in(std::uint64_t made_by, const AnyProblem& problem) {
  const bool is_tuned = (made_by & Origin::tuning) != 0;
  ByKind kinds{0, 0, is_tuned ? 1.0 : 0};
  for (const Variation& variation : problem.variations) {
    if ((made_by & problem.bit_of(variation)) == 0) continue;
    // One that is never drawn, such as the pruning of a child, is a part of its tuning.
    if (variation.parents == 2 || variation.weight > 0 || !is_tuned)
      kinds[variation.parents == 2 ? 0 : 1] = 1;
  }
  return kinds;
}

void Ancestor::absorb(const Ancestor& elder) {
  parent = elder.parent;
  made_by |= elder.made_by;
  steps += elder.steps;
  std::ranges::transform(uses, elder.uses, uses.begin(), std::plus());
  std::ranges::transform(gains, elder.gains, gains.begin(), std::plus());
}

void fold_ancestors(std::vector<Ancestor>& ancestors, std::size_t most,
                    std::span<const std::uint64_t> spared) {
  if (ancestors.size() <= most) return;
  const auto places = places_of(ancestors);
  std::vector<int> children(ancestors.size());
  std::vector<std::size_t> child_of(ancestors.size());
  for (std::size_t i = 0; i < ancestors.size(); ++i) {
    if (const auto parent = places.find(ancestors[i].parent); parent != places.end()) {
      ++children[parent->second];
      child_of[parent->second] = i;
    } else {
      children[i] = 2;
    }
  }
  for (const std::uint64_t id : spared) {
    if (places.contains(id)) children[places.at(id)] = 2;
  }
  std::vector<std::size_t> folded;
  for (std::size_t i = 0; i < ancestors.size(); ++i) {
    if (children[i] == 1) folded.push_back(i);
  }
  std::ranges::stable_sort(folded, {}, [&](std::size_t i) {
    return std::pair(!ancestors[i].solution.empty(), ancestors[i].gain());
  });
  folded.resize(std::min(folded.size(), ancestors.size() - most));
  std::ranges::sort(folded);
  for (const std::size_t i : folded) {
    ancestors[child_of[i]].absorb(ancestors[i]);
    ancestors[i].steps = 0;
  }
  std::erase_if(ancestors, [](const Ancestor& ancestor) { return ancestor.steps == 0; });
}

void Pedigree::add(std::vector<Birth>& births, std::uint64_t generation) {
  if (births.empty()) return;
  fresh_births_ += births.size();
  for (const Birth& birth : births) fresh_bulk_ += bulk_of(birth.solution, problem_);
  if (spare_.empty()) spare_.emplace_back().reserve(births.size());
  fresh_.emplace_back(generation, std::exchange(births, std::move(spare_.back())));
  spare_.pop_back();
}

void Pedigree::crown(std::size_t island, std::uint64_t id) {
  champions_.resize(std::max(champions_.size(), island + 1));
  champions_[island] = id;
}

bool Pedigree::is_full() const {
  return fresh_births_ > std::max(most_fresh_births, 8 * living_) || fresh_bulk_ > most_kept_bulk;
}

void Pedigree::keep_only(std::vector<std::uint64_t> living) {
  living.append_range(champions_);
  living_ = living.size();
  Wanted wanted(living);
  std::vector<Ancestor> young;
  spare_.clear();
  for (auto& [generation, births] : fresh_ | std::views::reverse) {
    for (Birth& birth : births | std::views::reverse) {
      if (wanted.claim(birth)) young.emplace_back(std::move(birth), generation);
    }
    births.clear();
    spare_.push_back(std::move(births));
  }
  fresh_.clear();
  fresh_births_ = fresh_bulk_ = 0;
  for (Ancestor& elder : ancestors_ | std::views::reverse) {
    if (!wanted.claim(elder)) elder.steps = 0;
  }
  std::erase_if(ancestors_, [](const Ancestor& ancestor) { return ancestor.steps == 0; });

  const std::size_t old = ancestors_.size();
  ancestors_.append_range(young | std::views::reverse | std::views::as_rvalue);
  const auto places = places_of(ancestors_);
  for (Ancestor& child : std::span(ancestors_).subspan(old)) {
    if (!places.contains(child.parent)) continue;
    child.uses = kinds_in(child.made_by, problem_);
    const double gain = ancestors_[places.at(child.parent)].cost - child.cost;
    const double share = gain / total(child.uses);
    for (std::size_t kind = 0; kind < child.uses.size() && std::isfinite(share); ++kind)
      child.gains[kind] = share * child.uses[kind];
  }
  fold_ancestors(ancestors_, most_ancestors + living_, living);
  shed_solutions();
}

/// Those that gained most keep theirs. A founder's is where the reading of a line begins.
void Pedigree::shed_solutions() {
  std::vector<Ancestor*> holders;
  for (Ancestor& ancestor : ancestors_) {
    if (!ancestor.solution.empty()) holders.push_back(&ancestor);
  }
  std::ranges::stable_sort(holders, std::greater(), [](const Ancestor* holder) {
    return std::pair(holder->parent == 0, holder->gain());
  });
  // A noisy problem's ancestors are scored again, so a large population must not crowd them out.
  const std::size_t living_bulk = problem_.objective.noisy && !holders.empty()
                                      ? 2 * living_ * bulk_of(holders[0]->solution, problem_)
                                      : 0;
  for (std::size_t bulk = 0; Ancestor* holder : holders) {
    bulk += bulk_of(holder->solution, problem_);
    if (bulk > most_kept_bulk + living_bulk) holder->solution = {};
  }
}

std::vector<Ancestor> Pedigree::line() const {
  std::vector<Ancestor> line;
  if (leader >= champions_.size()) return line;
  Wanted wanted(std::array{champions_[leader]});
  for (const Ancestor& ancestor : ancestors_ | std::views::reverse) {
    if (wanted.claim(ancestor)) line.push_back(ancestor);
  }
  std::ranges::reverse(line);
  return line;
}

void Pedigree::serialize(Archive archive) {
  archive.section("pedigree", 1);
  archive(ancestors_, champions_, leader);
}

std::string Pedigree::save() {
  return bytes_written_by([this](Writer& writer) { serialize(Archive(writer)); });
}

void Pedigree::load(std::string bytes) {
  try {
    SolutionReader reader(std::move(bytes), problem_.blank);
    serialize(Archive(reader));
  } catch (const cereal::Exception&) {
    ancestors_.clear();
    champions_.clear();
  }
}

}  // namespace strider
