#include "gp/problems/crossover.hpp"

#include <vector>

namespace strider {

Crossover read_string_crossover(Options& options, Crossover fallback) {
  return options.choice("cross", fallback, {"one_point", "two_point", "uniform"},
                        "the GA's crossover");
}

Crossover read_any_crossover(Options& options, Crossover fallback) {
  return options.choice("cross", fallback, {"one_point", "two_point", "uniform", "order", "pmx"},
                        "the GA's crossover; order and pmx are for permutations");
}

bool is_permutation(std::span<const std::int32_t> items) {
  std::vector<bool> seen(items.size());
  for (const std::int32_t item : items) {
    if (seen[item]) return false;
    seen[item] = true;
  }
  return true;
}

void order_crossover(std::span<std::int32_t> child, std::span<const std::int32_t> other,
                     Segment kept) {
  const std::size_t n = child.size();
  std::vector<bool> placed(n);
  for (std::size_t i = kept.begin; i < kept.end; ++i) placed[child[i]] = true;
  for (std::size_t from = kept.end, to = kept.end; from < kept.end + n; ++from) {
    if (const std::int32_t item = other[from % n]; !placed[item]) child[to++ % n] = item;
  }
}

void mapped_crossover(std::span<std::int32_t> child, std::span<const std::int32_t> other,
                      Segment taken) {
  std::vector<std::size_t> place(child.size());
  for (std::size_t i = 0; i < child.size(); ++i) place[child[i]] = i;
  for (std::size_t i = taken.begin; i < taken.end; ++i) {
    const std::size_t from = place[other[i]];
    place[child[i]] = from;
    std::swap(child[i], child[from]);
  }
}

void cross_permutations(Crossover kind, std::span<std::int32_t> child,
                        std::span<const std::int32_t> other, Rng& rng) {
  const Segment segment = Segment::draw(kind, child.size(), rng);
  (kind == Crossover::order ? order_crossover : mapped_crossover)(child, other, segment);
}

}  // namespace strider
