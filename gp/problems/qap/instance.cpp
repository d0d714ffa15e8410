#include "gp/problems/qap/instance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gp/problems/reading.hpp"
#include "gp/problems/scanner.hpp"

namespace strider {
namespace {

/// Some files have the optimum, or two bounds, after the size. A longer line holds the matrices.
void skip_bounds(Scanner& scanner, int n) {
  Scanner ahead = scanner;
  for (int extra = 0; extra < 2 && !ahead.at_line_end(); ++extra) ahead.real("a bound");
  if (ahead.at_line_end() && (n > 1 || !ahead.at_end())) scanner = ahead;
}

struct Magnitudes {
  double sum = 0;
  double largest = 0;
};

Magnitudes read_matrix(Scanner& scanner, SquareMatrix<std::int64_t>& matrix,
                       std::string_view what) {
  constexpr std::int64_t most = 2'000'000'000;
  Magnitudes magnitudes;
  for (int i = 0; i < matrix.size(); ++i) {
    for (std::int64_t& entry : std::span(matrix[i], matrix.size())) {
      entry = scanner.integer({-most, most}, what);
      const auto magnitude = static_cast<double>(std::abs(entry));
      magnitudes = {magnitudes.sum + magnitude, std::max(magnitudes.largest, magnitude)};
    }
  }
  return magnitudes;
}

}  // namespace

QapInstance QapInstance::read(const Source& source) {
  Scanner scanner(source);
  const auto n = static_cast<int>(scanner.integer({1, largest}, "a number of facilities"));
  skip_bounds(scanner, n);
  QapInstance instance{SquareMatrix<std::int64_t>(n), SquareMatrix<std::int64_t>(n)};
  const Magnitudes a = read_matrix(scanner, instance.a, "an entry of the first matrix");
  const Magnitudes b = read_matrix(scanner, instance.b, "an entry of the second matrix");
  scanner.require_end(
      fmt::format("two matrices of {0} by {0}; a third, of linear costs, is not supported", n));
  // The rest of a double's 53 bits is room for the sums in a swap's change of cost.
  if (std::min(a.sum * b.largest, b.sum * a.largest) > 1e14)
    source.fail(0, "costs could pass 1e14, and would not be exact; scale a matrix down");
  return instance;
}

QapInstance QapInstance::random(int n, Rng rng) {
  QapInstance instance{SquareMatrix<std::int64_t>(n), SquareMatrix<std::int64_t>(n)};
  const auto width = static_cast<int>(std::ceil(std::sqrt(n)));
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < i; ++j) {
      const bool linked = rng.chance(2 / std::sqrt(n));
      instance.a[i][j] = instance.a[j][i] = linked ? 1 + rng.below(10) : 0;
      instance.b[i][j] = instance.b[j][i] =
          std::abs(i / width - j / width) + std::abs(i % width - j % width);
    }
  }
  return instance;
}

std::int64_t QapInstance::cost(std::span<const std::int32_t> p) const {
  std::int64_t sum = 0;
  for (int i = 0; i < size(); ++i) {
    for (int j = 0; j < size(); ++j) sum += a[i][j] * b[p[i]][p[j]];
  }
  return sum;
}

std::vector<std::int32_t> read_assignment(const Source& source, const QapInstance& instance) {
  const int n = instance.size();
  const std::vector<std::string_view> items = items_of(source);
  std::span<const std::string_view> places = items;
  std::optional<std::int64_t> stated;
  if (std::ssize(items) == n + 2) {
    read_integer(source, items[0], {n, n}, "the instance's size,");
    stated = read_integer(source, items[1], {INT64_MIN, INT64_MAX}, "a cost");
    places = places.subspan(2);
  } else if (std::ssize(items) != n) {
    source.fail(source.text.size(),
                fmt::format("expected {} locations, with or without the size and the cost before "
                            "them, and found {} numbers",
                            n, items.size()));
  }
  const int first = std::ranges::contains(places, "0") ? 0 : 1;
  std::vector<std::int32_t> direct;
  std::vector<std::int32_t> inverse(n, -1);
  for (const std::string_view word : places) {
    const auto place = read_integer(source, word, {first, n - 1 + first}, "a location") - first;
    if (inverse[place] >= 0) source.fail(word, fmt::format("location {} is used twice", word));
    inverse[place] = static_cast<std::int32_t>(direct.size());
    direct.push_back(static_cast<std::int32_t>(place));
  }
  // Some of QAPLIB's files list the facility at each location; only the cost tells.
  return instance.cost(direct) != stated && instance.cost(inverse) == stated ? inverse : direct;
}

}  // namespace strider
