// Elementary functions on vectors of floats or doubles, good to a few units in the last place.
// Highway's own use fused multiply-add where there is one, and so differ between processors.
// Each has a range of arguments that its method serves, and leaves rare others to the C library.
// blocks.cpp includes this once for each width of vector, inside that width's namespace.

template <class Real>
struct Format {
  static constexpr bool single = sizeof(Real) == 4;
  static constexpr int fraction_bits = std::numeric_limits<Real>::digits - 1;
  static constexpr int bias = std::numeric_limits<Real>::max_exponent - 1;
  static constexpr Real unit = single ? 0x1p23 : 0x1p52;
  /// Adding this rounds to a whole number, which then stands in the lowest bits.
  static constexpr Real rounder = unit + unit / 2;
  static constexpr Real least_normal = std::numeric_limits<Real>::min();
  static constexpr Real infinity = std::numeric_limits<Real>::infinity();
};

/// The coefficients of a series, each of which is the one before times ratio(its index).
template <int Count>
constexpr std::array<double, Count> series(double (*ratio)(int)) {
  std::array<double, Count> terms{1};
  for (int k = 1; k < Count; ++k) terms[k] = terms[k - 1] * ratio(k);
  return terms;
}

/// By Estrin's scheme, whose steps need not wait for each other as those of Horner's do.
template <class D, std::size_t Count>
HWY_INLINE auto polynomial(D d, hn::Vec<D> x, const std::array<double, Count>& terms) {
  constexpr std::size_t levels = std::bit_width(Count - 1);
  hn::Vec<D> sums[Count];
  STRIDER_EACH(k, Count) sums[k] = hn::Set(d, terms[k]);
  STRIDER_EACH(level, levels) {
    const std::size_t gap = std::size_t{1} << level;
    STRIDER_EACH(k, Count) {
      if (k % (2 * gap) == 0 && k + gap < Count) sums[k] = sums[k] + sums[k + gap] * x;
    }
    x = x * x;
  }
  return sums[0];
}

/// `values`, but with exact(x, y) in the lanes that are `rare`.
template <class D, class Exact>
HWY_INLINE auto mended(D d, hn::Vec<D> values, hn::Mask<D> rare, Exact exact, hn::Vec<D> x,
                       hn::Vec<D> y = hn::Zero(D())) {
  if (HWY_LIKELY(hn::AllFalse(d, rare))) return values;
  std::array<hn::TFromD<D>, hn::MaxLanes(D())> xs;
  std::array<hn::TFromD<D>, hn::MaxLanes(D())> ys;
  hn::StoreU(x, d, xs.data());
  hn::StoreU(y, d, ys.data());
  std::ranges::transform(xs, ys, xs.begin(), exact);
  return hn::IfThenElse(rare, hn::LoadU(d, xs.data()), values);
}

/// Splits exp(x) into a power of two, which it returns, and exp(rest) with |rest| <= ln 2 / 2.
template <class D>
HWY_INLINE auto take_twos(D d, hn::Vec<D> x, hn::Vec<D>& rest) {
  using F = Format<hn::TFromD<D>>;
  const hn::RebindToUnsigned<D> bits;
  const auto rounded = x * hn::Set(d, std::numbers::log2e) + hn::Set(d, F::rounder);
  const auto twos = rounded - hn::Set(d, F::rounder);
  // ln 2 in two parts, of which the first is short enough to multiply exactly.
  rest = x - twos * hn::Set(d, 0.693359375) + twos * hn::Set(d, 2.1219444005469058e-4);
  return hn::BitCast(
      d, hn::ShiftLeft<F::fraction_bits>(hn::BitCast(bits, rounded) + hn::Set(bits, F::bias)));
}

template <class D>
HWY_INLINE auto exp_of(D d, hn::Vec<D> x) {
  using F = Format<hn::TFromD<D>>;
  static constexpr auto terms = series<F::single ? 8 : 14>([](int k) { return 1.0 / k; });
  hn::Vec<D> rest;
  const auto scale = take_twos(d, x, rest);
  const auto value = polynomial(d, rest, terms) * scale;
  // Up to the first limit the power of two is a normal number; past the second all is 0 or
  // infinite.
  const auto extreme = hn::Abs(x) > hn::Set(d, F::single ? 87 : 708);
  if (HWY_LIKELY(hn::AllFalse(d, extreme))) return value;
  const auto finite = hn::Abs(x) < hn::Set(d, F::single ? 104 : 746);
  const auto limit = hn::IfThenZeroElse(x < hn::Zero(d), hn::Set(d, F::infinity));
  return mended(
      d, hn::IfThenElse(extreme, limit, value), hn::And(extreme, finite),
      [](auto a, auto) { return std::exp(a); }, x);
}

template <class D>
HWY_INLINE auto log_of(D d, hn::Vec<D> x) {
  using F = Format<hn::TFromD<D>>;
  static constexpr auto terms =
      series<F::single ? 5 : 11>([](int k) { return (2.0 * k - 1) / (2 * k + 1); });
  const hn::RebindToUnsigned<D> bits;
  const auto one = hn::Set(d, 1);
  // x is 2^twos * m with m from sqrt(1/2) to sqrt(2), and log m is 2 atanh((m - 1) / (m + 1)).
  const auto least = hn::BitCast(bits, hn::Set(d, std::numbers::sqrt2 / 2));
  const auto biased =
      hn::ShiftRight<F::fraction_bits>(hn::BitCast(bits, x) + hn::BitCast(bits, one) - least);
  const auto m = hn::BitCast(
      d, hn::BitCast(bits, x) + hn::BitCast(bits, one) - hn::ShiftLeft<F::fraction_bits>(biased));
  const auto twos =
      hn::Or(hn::BitCast(d, biased), hn::Set(d, F::unit)) - hn::Set(d, F::unit + F::bias);
  const auto s = (m - one) / (m + one);
  const auto value = twos * hn::Set(d, std::numbers::ln2) + (s + s) * polynomial(d, s * s, terms);
  const auto infinity = hn::Set(d, F::infinity);
  const auto edge = hn::IfThenElse(x == hn::Zero(d), hn::Neg(infinity), hn::NaN(d));
  const auto positive = x > hn::Zero(d);
  const auto subnormal = hn::And(positive, x < hn::Set(d, F::least_normal));
  return mended(
      d, hn::IfThenElse(positive, hn::IfThenElse(x < infinity, value, x), edge), subnormal,
      [](auto a, auto) { return std::log(a); }, x);
}

/// sin(x + half_turns * pi), for an x that is not has_many_turns().
template <class D>
HWY_INLINE auto sine_of(D d, hn::Vec<D> x, double half_turns) {
  using F = Format<hn::TFromD<D>>;
  static constexpr auto terms =
      series<F::single ? 7 : 11>([](int k) { return -1.0 / (2 * k * (2 * k + 1)); });
  // pi in three parts, of which the first two are short enough to multiply exactly.
  constexpr auto pi = F::single ? std::array{3.140625, 9.67502593994140625e-4, 1.509957990978376e-7}
                                : std::array{3.1415926218032836914, 3.1786509424591713469e-8,
                                             1.2246467991473532e-16};
  const auto phase = hn::Set(d, half_turns);
  const auto rounded = x * hn::Set(d, std::numbers::inv_pi) + phase + hn::Set(d, F::rounder);
  const auto turns = rounded - hn::Set(d, F::rounder) - phase;
  STRIDER_EACH(part, 3) x = x - turns * hn::Set(d, pi[part]);
  const auto odd =
      hn::ShiftLeft<8 * sizeof(hn::TFromD<D>) - 1>(hn::BitCast(hn::RebindToUnsigned<D>(), rounded));
  return hn::Xor(x * polynomial(d, x * x, terms), hn::BitCast(d, odd));
}

/// Whether the parts of pi no longer multiply exactly.
template <class D>
HWY_INLINE auto has_many_turns(D d, hn::Vec<D> x) {
  return hn::Abs(x) > hn::Set(d, Format<hn::TFromD<D>>::single ? 4096 : 1e7);
}

template <class D>
HWY_INLINE auto sin_of(D d, hn::Vec<D> x) {
  return mended(
      d, sine_of(d, x, 0), has_many_turns(d, x), [](auto a, auto) { return std::sin(a); }, x);
}

template <class D>
HWY_INLINE auto cos_of(D d, hn::Vec<D> x) {
  return mended(
      d, sine_of(d, x, 0.5), has_many_turns(d, x), [](auto a, auto) { return std::cos(a); }, x);
}

/// m / (m + 2) with m = exp(2 |x|) - 1, from a series without its 1, so that a small x is not lost.
template <class D>
HWY_INLINE auto tanh_of(D d, hn::Vec<D> x) {
  using F = Format<hn::TFromD<D>>;
  static constexpr auto terms = series<F::single ? 7 : 13>([](int k) { return 1.0 / (k + 1); });
  const auto flat = hn::Set(d, 20);  // from here on the result rounds to 1
  const auto size = hn::IfThenElse(hn::Abs(x) > flat, flat, hn::Abs(x));
  hn::Vec<D> rest;
  const auto scale = take_twos(d, size + size, rest);
  const auto m = rest * polynomial(d, rest, terms) * scale + (scale - hn::Set(d, 1));
  return hn::CopySign(m / (m + hn::Set(d, 2)), x);
}

/// The series is quick up to 1/2, and past that asin x is pi/2 - 2 asin sqrt((1 - x) / 2).
template <class D>
HWY_INLINE auto asin_of(D d, hn::Vec<D> x) {
  static constexpr auto terms = series<Format<hn::TFromD<D>>::single ? 10 : 24>(
      [](int k) { return (2.0 * k - 1) * (2 * k - 1) / (2 * k * (2 * k + 1)); });
  const auto half = hn::Set(d, 0.5);
  const auto is_large = hn::Abs(x) > half;
  const auto z = hn::IfThenElse(is_large, hn::Sqrt(half - half * hn::Abs(x)), hn::Abs(x));
  const auto small = z * polynomial(d, z * z, terms);
  const auto large = hn::Set(d, std::numbers::pi / 2) - (small + small);
  return hn::CopySign(hn::IfThenElse(is_large, large, small), x);
}

/// Its error grows with the logarithm of the result, as that of a rounded exponent does. The
/// logarithm does not serve powers such as (-2)**3, 0**0 and those on the brink of overflow.
template <class D>
HWY_INLINE auto power_of(D d, hn::Vec<D> base, hn::Vec<D> exponent) {
  const auto value = exp_of(d, log_of(d, base) * exponent);
  return mended(
      d, value, hn::Not(hn::IsFinite(value)), [](auto a, auto b) { return std::pow(a, b); }, base,
      exponent);
}
