#include "gp/problems/qap/qap.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "gp/problems/problems.hpp"
#include "gp/problems/qap/state.hpp"
#include "gp/problems/reading.hpp"
#include "gp/problems/tabu_defaults.hpp"
#include "gp/search/make_entry.hpp"

namespace strider {
namespace {

QapInstance load(const Source& input, Stream stream) {
  const auto n = random_size(input, {1, QapInstance::largest}, "a number of facilities");
  return n ? QapInstance::random(static_cast<int>(*n), Rng(stream)) : QapInstance::read(input);
}

/// The entries on the diagonal, or those off it, in rising order.
std::vector<std::int64_t> sorted_entries(const SquareMatrix<std::int64_t>& matrix, bool diagonal) {
  std::vector<std::int64_t> entries;
  for (int i = 0; i < matrix.size(); ++i) {
    for (int j = 0; j < matrix.size(); ++j) {
      if ((i == j) == diagonal) entries.push_back(matrix[i][j]);
    }
  }
  std::ranges::sort(entries);
  return entries;
}

/// Pairs the largest flows with the shortest distances. Only a plain instance meets this bound.
double rearrangement_bound(const QapInstance& instance) {
  std::int64_t bound = 0;
  for (const bool diagonal : {true, false}) {
    const auto a = sorted_entries(instance.a, diagonal);
    const auto b = sorted_entries(instance.b, diagonal);
    bound = std::inner_product(a.begin(), a.end(), b.rbegin(), bound);
  }
  return static_cast<double>(bound);
}

}  // namespace

Qap::Settings Qap::Settings::read(Options& options) { return {read_instance(options)}; }

Qap::Qap(const Source& input, const Settings& settings)
    : instance_(load(input, settings.instance)),
      terms_(swap_terms(instance_)),
      lowest_cost_(rearrangement_bound(instance_)),
      doubts_(doubts_about_last_number(input)) {}

void Qap::suggest(Options& options) const {
  const std::int64_t n = instance_.size();
  // A scan scores a swap in well under a nanosecond.
  suggest_tabu(options, {.tenure = 2, .spread = 12 + n / 5, .stall = 100 * n, .round = 4'000'000},
               {.population = n > 300 ? 4 : 16, .broods = 20, .stall = 3 * n, .second_tenure = 3});
}

Qap::Solution Qap::random(Rng& rng) const {
  Solution places(instance_.size());
  std::iota(places.begin(), places.end(), 0);
  rng.shuffle(places);
  return places;
}

double Qap::cost(const Solution& places) const {
  return static_cast<double>(instance_.cost(places));
}

void Qap::mutate(Solution& places, Rng& rng) {
  std::int32_t& first = rng.pick(places);
  std::swap(first, rng.pick(places));
}

void Qap::cross(Solution& child, const Solution& other, Rng& rng) {
  Solution order = child;
  rng.shuffle(order);
  std::vector<bool> taken(child.size());
  std::vector<std::int32_t> homeless;
  for (const std::int32_t facility : order) {
    std::array choices{child[facility], other[facility]};
    rng.shuffle(choices);
    child[facility] = choices[taken[choices[0]] ? 1 : 0];
    if (taken[child[facility]]) homeless.push_back(facility);
    taken[child[facility]] = true;
  }
  for (std::int32_t place = 0; const std::int32_t facility : homeless) {
    while (taken[place]) ++place;
    child[facility] = place++;
  }
}

std::string Qap::print(const Solution& places) {
  Solution from_one = places;
  for (std::int32_t& place : from_one) ++place;
  return fmt::format("{}\n", fmt::join(from_one, " "));
}

std::string Qap::file(const Solution& places, const Provenance& /*provenance*/) const {
  return fmt::format("{} {}\n{}", places.size(), instance_.cost(places), print(places));
}

Qap::Solution Qap::parse(const Source& source) const { return read_assignment(source, instance_); }

ProblemEntry qap_problem() {
  return make_entry<Qap>({.name = "qap",
                          .summary = "quadratic assignment: lay out a circuit or a floor",
                          .input = "a QAPLIB file, or random:N",
                          .engine = "memetic",
                          .largest_solution_file = megabyte,
                          .open = open_instance});
}

}  // namespace strider
