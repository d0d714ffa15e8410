#include "gp/problems/regress/blocks.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numbers>

#include "gp/core/archive.hpp"
#include "gp/core/simd.hpp"
#include "gp/problems/regress/moment_cache.hpp"
#include "gp/problems/regress/program.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gp/problems/regress/blocks.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace strider::regress::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Code = Program::Code;

/// The accumulator's registers: half of those that the processor has.
constexpr std::size_t held = HWY_TARGET == HWY_AVX3 ? 16 : 8;

/// Sums are kept in the lanes of the widest vector, so that every width adds in the same order.
template <class Real>
constexpr std::size_t sum_lanes = 64 / sizeof(Real);

// The compiler keeps an array in registers only if every loop over it is unrolled.
#define STRIDER_EACH(index, count) \
  _Pragma("GCC unroll 16") for (std::size_t index = 0; (index) < (count); ++(index))

#include "gp/problems/regress/elementary.inl"

template <Code Function, class Real>
HWY_INLINE void transform_strip(Real* values) {
  const hn::ScalableTag<Real> d;
  for (Real* at = values; at != values + held * hn::Lanes(d); at += hn::Lanes(d)) {
    const auto x = hn::Load(d, at);
    if constexpr (Function == Code::exp) hn::Store(exp_of(d, x), d, at);
    if constexpr (Function == Code::log) hn::Store(log_of(d, x), d, at);
    if constexpr (Function == Code::tanh) hn::Store(tanh_of(d, x), d, at);
    if constexpr (Function == Code::asin) hn::Store(asin_of(d, x), d, at);
    if constexpr (Function == Code::sin) hn::Store(sin_of(d, x), d, at);
    if constexpr (Function == Code::cos) hn::Store(cos_of(d, x), d, at);
    if constexpr (Function == Code::power)
      hn::Store(power_of(d, x, hn::Load(d, at - Blocks<Real>::block_rows)), d, at);
  }
}

template <class Real>
HWY_NOINLINE void apply_function(Code code, Real* values) {
  if (code == Code::exp) return transform_strip<Code::exp>(values);
  if (code == Code::log) return transform_strip<Code::log>(values);
  if (code == Code::tanh) return transform_strip<Code::tanh>(values);
  if (code == Code::asin) return transform_strip<Code::asin>(values);
  if (code == Code::sin) return transform_strip<Code::sin>(values);
  if (code == Code::power) return transform_strip<Code::power>(values);
  transform_strip<Code::cos>(values);
}

/// Runs a program on as many rows as the accumulator holds. Each result has its origin taken off;
/// with `sets_origins` that is its first value here.
template <class Real>
void run_strip(const Program& program, const Real* table, Real* scratch, Real* origins,
               bool sets_origins) {
  const hn::ScalableTag<Real> d;
  constexpr std::size_t n = hn::MaxLanes(d);
  decltype(hn::Zero(d)) a[held];
  STRIDER_EACH(i, held) a[i] = hn::Zero(d);
  for (const Program::Instruction& instruction : program.instructions) {
    const std::size_t offset = instruction.column * Blocks<Real>::block_rows;
    const Real* const from = (instruction.in_scratch ? scratch : table) + offset;
#define STRIDER_CASE(code, value)         \
  case Code::code:                        \
    STRIDER_EACH(i, held) a[i] = (value); \
    break
#define STRIDER_CASES(code, value)                   \
  case Code::code:                                   \
    STRIDER_EACH(i, held) {                          \
      const auto b = hn::Load(d, from + i * n);      \
      a[i] = (value);                                \
    }                                                \
    break;                                           \
  case Code::code##_constant: {                      \
    const auto b = hn::Set(d, instruction.constant); \
    STRIDER_EACH(i, held) a[i] = (value);            \
  } break
    switch (instruction.code) {
      STRIDER_CASES(load, b);
      STRIDER_CASES(add, a[i] + b);
      STRIDER_CASES(subtract, a[i] - b);
      STRIDER_CASES(subtract_from, b - a[i]);
      STRIDER_CASES(multiply, a[i] * b);
      STRIDER_CASES(divide, a[i] / b);
      STRIDER_CASES(divide_into, b / a[i]);
      STRIDER_CASE(square, a[i] * a[i]);
      STRIDER_CASE(sqrt, hn::Sqrt(a[i]));
      STRIDER_CASE(abs, hn::Abs(a[i]));
      case Code::store:
        STRIDER_EACH(i, held) hn::Store(a[i], d, scratch + offset + i * n);
        break;
      case Code::result: {
        if (sets_origins) origins[instruction.column] = hn::GetLane(a[0]);
        const auto origin = hn::Set(d, origins[instruction.column]);
        STRIDER_EACH(i, held) hn::Store(a[i] - origin, d, scratch + offset + i * n);
      } break;
      default:
        STRIDER_EACH(i, held) hn::Store(a[i], d, scratch + offset + i * n);
        apply_function(instruction.code, scratch + offset);
        STRIDER_EACH(i, held) a[i] = hn::Load(d, scratch + offset + i * n);
    }
  }
}
#undef STRIDER_CASE
#undef STRIDER_CASES

template <class Real>
void run_block(const Program& program, const Real* table, Real* scratch, Real* origins,
               bool sets_origins) {
  const std::size_t strip = held * hn::Lanes(hn::ScalableTag<Real>());
  for (std::size_t row = 0; row < Blocks<Real>::block_rows; row += strip)
    run_strip(program, table + row, scratch + row, origins, sets_origins && row == 0);
}

/// Adds 16 vectors, in pairs, to the one at `total`.
template <class D, class V>
HWY_INLINE void add_up(D d, V (&parts)[16], hn::TFromD<D>* total) {
  STRIDER_EACH(i, 8) parts[i] = parts[2 * i] + parts[2 * i + 1];
  STRIDER_EACH(i, 4) parts[i] = parts[2 * i] + parts[2 * i + 1];
  hn::Store(hn::Load(d, total) + ((parts[0] + parts[1]) + (parts[2] + parts[3])), d, total);
}

/// Adds one block to the totals: for each column its sum, and then its products with the columns
/// up to itself. The last column is `target`, which is times the roots of the weights already.
/// `wanted` has a byte for each total, and those with 0 may be left out.
template <class Real>
void add_moments(Real* results, std::size_t count, const Real* target, const Real* roots,
                 const std::uint8_t* wanted, Real* totals) {
  const hn::ScalableTag<Real> d;
  constexpr std::size_t stride = sum_lanes<Real>;
  constexpr std::size_t rows = Blocks<Real>::block_rows;
  for (std::size_t i = 0; roots != nullptr && i < count * rows; i += hn::Lanes(d))
    hn::Store(hn::Load(d, results + i) * hn::Load(d, roots + i % rows), d, results + i);
  for (std::size_t lane = 0; lane < stride; lane += hn::Lanes(d)) {
    Real* total = totals + lane;
    const std::uint8_t* own_wanted = wanted;
    for (std::size_t first = 0; first <= count; ++first) {
      const Real* column = first < count ? results + first * rows : target;
      decltype(hn::Zero(d)) own[16];
      decltype(hn::Zero(d)) parts[16];
      STRIDER_EACH(i, 16) parts[i] = own[i] = hn::Load(d, column + lane + i * stride);
      if (own_wanted[0] != 0) {
        if (roots != nullptr) {
          STRIDER_EACH(i, 16) parts[i] = own[i] * hn::Load(d, roots + lane + i * stride);
        }
        add_up(d, parts, total);
      }
      for (std::size_t second = 0; second <= first; ++second) {
        if (own_wanted[1 + second] == 0) continue;
        const Real* other = (second < first ? results + second * rows : column) + lane;
        STRIDER_EACH(i, 16) parts[i] = own[i] * hn::Load(d, other + i * stride);
        add_up(d, parts, total + (1 + second) * stride);
      }
      total += (first + 2) * stride;
      own_wanted += first + 2;
    }
  }
}
#undef STRIDER_EACH

}  // namespace strider::regress::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace strider::regress {
namespace {

/// Each thread keeps one, so that an evaluation allocates nothing.
template <class Real>
struct Workspace {
  Program program;
  AlignedVector<Real> scratch;
  AlignedVector<Real> totals;
  std::vector<Real> origins;
  // For each total: its value, whether that is yet to be worked out, and its name in the cache.
  std::vector<double> sums;
  std::vector<std::uint8_t> wanted;
  std::vector<std::uint64_t> names;
  std::vector<std::uint64_t> column_names;
  MomentCache cache;

  /// Takes what the cache knows of the totals.
  void recall(std::span<const Tree> trees, Stream table) {
    column_names.clear();
    for (const Tree& tree : trees) column_names.push_back(MomentCache::name_of(tree, table));
    column_names.push_back(table.key());  // the target
    for (std::size_t i = 0; i < column_names.size(); ++i) {
      names.push_back(MomentCache::name_of(column_names[i], 0));
      for (std::size_t j = 0; j <= i; ++j)
        names.push_back(MomentCache::name_of(column_names[i], column_names[j]));
    }
    for (std::size_t k = 0; k < names.size(); ++k) {
      const std::optional<double> sum = cache.find(names[k]);
      sums[k] = sum.value_or(0);
      wanted[k] = sum ? 0 : 1;
    }
  }

  static Workspace& prepared_for(std::span<const Tree> trees) {
    thread_local Workspace space;
    space.program.compile(trees);
    // At least one column, since even a formula without terms steps through the first.
    const std::size_t needed =
        std::max<std::size_t>(space.program.scratch_columns, 1) * Blocks<Real>::block_rows;
    if (space.scratch.size() < needed) space.scratch.resize(needed);
    space.origins.assign(trees.size(), 0);
    return space;
  }

  void run(const Real* block, bool sets_origins) {
    STRIDER_WIDEST(run_block<Real>)(program, block, scratch.data(), origins.data(), sets_origins);
  }
};

template <std::size_t Count, class Real>
double sum_of_lanes(const Real* lanes) {
  if constexpr (Count == 2) {
    return static_cast<double>(lanes[0]) + lanes[1];
  } else {
    std::array<Real, Count / 2> half;
    for (std::size_t i = 0; i < half.size(); ++i) half[i] = lanes[i] + lanes[i + half.size()];
    return sum_of_lanes<Count / 2>(half.data());
  }
}

}  // namespace

template <class Real>
Blocks<Real>::Blocks(const Observations& rows) : rows_(rows.size()), width_(rows.width) {
  if (rows_ == 0) return;
  target_origin_ = rows.row(0).back();
  const std::size_t padded = (rows_ + block_rows - 1) / block_rows * block_rows;
  cells_.resize(padded * width_);
  block_weights_.resize(padded / block_rows);
  for (std::size_t i = 0; i < padded; ++i) {
    const std::span<const double> row = rows.row(i < rows_ ? i : 0);
    Real* const first = &cells_[i / block_rows * block_rows * width_ + i % block_rows];
    for (std::size_t j = 0; j < width_; ++j)
      first[j * block_rows] = static_cast<Real>(row[j] - (j + 1 == width_ ? target_origin_ : 0));
    const double weight = i >= rows_ ? 0 : rows.weights.empty() ? 1 : rows.weights[i];
    block_weights_[i / block_rows] += weight;
    if (rows.weights.empty()) continue;
    root_weights_.push_back(static_cast<Real>(std::sqrt(weight)));
    first[(width_ - 1) * block_rows] *= root_weights_.back();
  }
  hash_ = hash_bytes(to_bytes(rows.cells, rows.weights));
}

template <class Real>
void Blocks<Real>::predict(const Tree& tree, std::span<Real> values) const {
  Workspace<Real>& space = Workspace<Real>::prepared_for({&tree, 1});
  for (std::size_t row = 0; row < rows_; row += block_rows) {
    space.run(&cells_[row * width_], false);
    std::copy_n(space.scratch.begin(), std::min(block_rows, rows_ - row), &values[row]);
  }
}

template <class Real>
void Blocks<Real>::measure(std::span<const Tree> trees, std::size_t most_rows,
                           Moments& moments) const {
  constexpr std::size_t lanes = 64 / sizeof(Real);
  Workspace<Real>& space = Workspace<Real>::prepared_for(trees);
  const std::size_t columns = trees.size() + 1;
  const std::size_t totals = Moments::place(columns, 0) + columns;
  const std::size_t rows = std::min(rows_, most_rows);
  space.totals.assign(totals * lanes, 0);
  space.sums.resize(totals);
  space.wanted.assign(totals, 1);
  space.names.clear();
  // On fewer rows, looking a sum up takes as long as working it out.
  if (rows > 4 * block_rows) space.recall(trees, Stream(hash_) / rows);
  const bool is_known = !std::ranges::contains(space.wanted, 1);
  moments.rows = 0;
  for (std::size_t row = 0; row < rows; row += block_rows) {
    moments.rows += block_weights_[row / block_rows];
    if (is_known && row > 0) continue;  // the first block gives the origins
    const Real* const block = &cells_[row * width_];
    space.run(block, row == 0);
    STRIDER_WIDEST(add_moments<Real>)
    (space.scratch.data(), trees.size(), block + (width_ - 1) * block_rows,
     root_weights_.empty() ? nullptr : &root_weights_[row], space.wanted.data(),
     space.totals.data());
  }
  for (std::size_t k = 0; k < totals; ++k) {
    if (space.wanted[k] == 0) continue;
    space.sums[k] = sum_of_lanes<lanes>(&space.totals[k * lanes]);
    if (!space.names.empty()) space.cache.keep(space.names[k], space.sums[k]);
  }
  moments.origins.assign(space.origins.begin(), space.origins.end());
  moments.origins.push_back(target_origin_);
  moments.sums.resize(columns);
  moments.products.resize(Moments::place(columns, 0));
  auto sum = space.sums.begin();
  for (std::size_t i = 0; i < columns; ++i) {
    moments.sums[i] = *sum++;
    for (std::size_t j = 0; j <= i; ++j) moments.products[Moments::place(i, j)] = *sum++;
  }
}

template class Blocks<float>;
template class Blocks<double>;

}  // namespace strider::regress
#endif
