#include "gp/problems/space/space.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "gp/core/error.hpp"
#include "gp/core/text.hpp"
#include "gp/problems/crossover.hpp"
#include "gp/problems/real_variation.hpp"

namespace strider {

using Kind = Variable::Kind;

Variable Variable::real(std::string name, double low, double high, Scale scale) {
  return {std::move(name), Kind::real, low, high, scale};
}

Variable Variable::integer(std::string name, std::int64_t low, std::int64_t high, Scale scale) {
  return {std::move(name), Kind::integer, static_cast<double>(low), static_cast<double>(high),
          scale};
}

Variable Variable::choice(std::string name, std::vector<Datum> choices) {
  const double last = static_cast<double>(choices.size()) - 1;
  return {std::move(name), Kind::choice, 0, last, Scale::plain, std::move(choices)};
}

Variable Variable::bits(std::string name, std::size_t length) {
  return {.name = std::move(name), .kind = Kind::bits, .length = length};
}

Variable Variable::permutation(std::string name, std::size_t length) {
  return {.name = std::move(name), .kind = Kind::permutation, .length = length};
}

std::string Variable::fault() const {
  const double largest = kind == Kind::integer ? 1e15 : 1e100;
  if (kind == Kind::choice && choices.empty()) return "it needs at least one choice";
  if (comparable(std::abs(low)) > largest || comparable(std::abs(high)) > largest)
    return fmt::format("its bounds must lie within ±{:g}", largest);
  if (low > high) return fmt::format("low, {}, is above high, {}", low, high);
  if (scale == Scale::logarithmic && low <= 0) return "a logarithmic scale needs a low above 0";
  if (length < 1 || length > Space::most_values)
    return fmt::format("its length must be from 1 to {}", Space::most_values);
  return "";
}

Space::Space(std::vector<Variable> variables) {
  if (variables.empty()) throw InputError("a space needs at least one variable");
  std::set<std::string> names;
  for (Variable& variable : variables) {
    const std::string fault =
        names.insert(variable.name).second ? variable.fault() : "it comes twice";
    if (!fault.empty())
      throw InputError(fmt::format("the variable {}: {}", in_quotes(variable.name), fault));
    parts_.push_back({std::move(variable), owners_.size()});
    owners_.insert(owners_.end(), parts_.back().length, parts_.size() - 1);
    if (owners_.size() > most_values)
      throw InputError(fmt::format("the space has more than the limit of {} values", most_values));
  }
}

/// The scale of whole numbers reaches half a step past each bound, or the bounds would be rare.
double Space::Part::value_at(double share) const {
  const double margin = kind == Kind::real || kind == Kind::permutation ? 0 : 0.5;
  const double first = low - margin;
  const double last = high + margin;
  if (share <= 0 || share >= 1) return share <= 0 ? first : last;
  return std::clamp(scale == Scale::plain
                        ? std::lerp(first, last, share)
                        : std::exp(std::lerp(std::log(first), std::log(last), share)),
                    first, last);
}

double Space::Part::share_of(double value) const {
  const auto along = [&](double x) { return scale == Scale::plain ? x : std::log(x); };
  const double first = along(value_at(0));
  const double width = along(value_at(1)) - first;
  return width > 0 ? (along(value) - first) / width : 0;
}

std::int64_t Space::Part::whole(double value) const {
  return std::llround(std::clamp(value, low, high));
}

const Space::Part& Space::part(std::string_view name, Kind kind) const {
  const auto found = std::ranges::find(parts_, name, &Part::name);
  if (found == parts_.end() || found->kind != kind)
    throw std::logic_error("the space has no variable of that kind called " + in_quotes(name));
  return *found;
}

std::vector<std::int32_t> Space::order_of(std::span<const double> keys) {
  std::vector<std::int32_t> order(keys.size());
  std::ranges::iota(order, 0);
  std::ranges::sort(order, {}, [&](std::int32_t i) { return std::pair(keys[i], i); });
  return order;
}

void Space::put_in_order(std::span<double> keys, std::span<const std::int32_t> order) {
  for (int place = 0; const std::int32_t item : order)
    keys[item] = (place++ + 0.5) / static_cast<double>(order.size());
}

double Space::real(const Solution& x, std::string_view name) const {
  return x[part(name, Kind::real).first];
}

std::int64_t Space::integer(const Solution& x, std::string_view name) const {
  const Part& own = part(name, Kind::integer);
  return own.whole(x[own.first]);
}

std::size_t Space::choice(const Solution& x, std::string_view name) const {
  const Part& own = part(name, Kind::choice);
  return own.whole(x[own.first]);
}

std::vector<bool> Space::bits(const Solution& x, std::string_view name) const {
  const Part& own = part(name, Kind::bits);
  std::vector<bool> bits;
  for (const double value : own.in(x)) bits.push_back(own.whole(value) == 1);
  return bits;
}

std::vector<std::int32_t> Space::permutation(const Solution& x, std::string_view name) const {
  return order_of(part(name, Kind::permutation).in(x));
}

Space::Solution Space::random(Rng& rng) const {
  Solution x;
  for (const std::uint32_t owner : owners_) x.push_back(parts_[owner].value_at(rng.uniform()));
  return x;
}

/// Changes one value, and now and then more, since a constraint may forbid any single change.
void Space::mutate(Solution& x, Rng& rng) const {
  do {
    const std::size_t place = rng.below(x.size());
    const Part& own = parts_[owners_[place]];
    double& value = x[place];
    if (own.kind == Kind::permutation) {
      std::vector<std::int32_t> order = order_of(own.in(x));
      const auto [first, last] = std::minmax({rng.below(order.size()), rng.below(order.size())});
      const std::span stretch = std::span(order).subspan(first, last - first + 1);
      const int move = rng.below(4);
      if (move == 0) std::swap(stretch.front(), stretch.back());
      if (move == 1) std::ranges::reverse(stretch);
      if (move >= 2)
        std::ranges::rotate(stretch, move == 2 ? stretch.begin() + 1 : stretch.end() - 1);
      put_in_order(own.in(x), order);
    } else if (own.kind == Kind::choice || own.kind == Kind::bits) {
      const std::int64_t last = own.whole(own.high);
      value = static_cast<double>((own.whole(value) + 1 + rng.below(last)) % (last + 1));
    } else {
      const double reach = any_reach(rng);
      const double step = reach * rng.uniform(-0.5, 0.5);
      const double moved = own.value_at(own.share_of(value) + step);
      const bool is_too_short = own.kind == Kind::integer && own.whole(moved) == own.whole(value);
      value =
          is_too_short ? std::clamp(value + std::copysign(1.0, step), own.low, own.high) : moved;
    }
  } while (rng.chance(0.25));
}

void Space::cross(Solution& child, const Solution& other, Rng& rng) const {
  for (const Part& own : parts_) {
    if (own.kind == Kind::permutation) {
      std::vector<std::int32_t> order = order_of(own.in(child));
      if (own.length > 1) cross_permutations(Crossover::pmx, order, order_of(own.in(other)), rng);
      put_in_order(own.in(child), order);
    } else if (own.kind == Kind::choice || own.kind == Kind::bits) {
      for (std::size_t i = own.first; i < own.first + own.length; ++i)
        child[i] = rng.chance(0.5) ? child[i] : other[i];
    } else {
      double& value = child[own.first];
      value =
          own.value_at(simulated_binary(own.share_of(value), own.share_of(other[own.first]), rng));
    }
  }
}

std::vector<Parameter> Space::parameters(const Solution& x) const {
  std::vector<Parameter> all;
  all.reserve(x.size());
  for (const std::uint32_t owner : owners_) {
    const Part& own = parts_[owner];
    const bool is_unordered = own.kind == Kind::choice || own.kind == Kind::bits;
    all.push_back(
        {own.share_of(x[all.size()]), 1, 0, 1, is_unordered ? static_cast<int>(own.high) + 1 : 0});
  }
  return all;
}

void Space::set_parameters(Solution& x, std::span<const double> shares) const {
  for (std::size_t i = 0; i < x.size(); ++i) x[i] = parts_[owners_[i]].value_at(shares[i]);
}

bool Space::has(Kind kind) const { return std::ranges::contains(parts_, kind, &Part::kind); }

std::string Space::default_engine() const {
  constexpr std::size_t most_for_cmaes = 200;  // its time for a sample grows with the square
  if (has_lists()) return "anneal";
  return has(Kind::choice) || value_count() > most_for_cmaes ? "de" : "cmaes";
}

}  // namespace strider
