// Elementary functions on vectors of floats or doubles, good to a few units in the last place.
// Highway's own use fused multiply-add where there is one, and so differ between processors.
// blocks.cpp includes this once for each width of vector, inside that width's namespace.

template <class Real>
struct Format {
  static constexpr bool single = sizeof(Real) == 4;
  static constexpr int fraction_bits = std::numeric_limits<Real>::digits - 1;
  static constexpr int bias = std::numeric_limits<Real>::max_exponent - 1;
  static constexpr Real unit = single ? 0x1p23 : 0x1p52;
  /// Adding this rounds to a whole number, which then stands in the lowest bits.
  static constexpr Real rounder = unit + unit / 2;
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

template <class D>
HWY_INLINE auto exp_of(D d, hn::Vec<D> x) {
  using F = Format<hn::TFromD<D>>;
  static constexpr auto terms = series<F::single ? 8 : 14>([](int k) { return 1.0 / k; });
  const hn::RebindToUnsigned<D> bits;
  const auto rounded = x * hn::Set(d, std::numbers::log2e) + hn::Set(d, F::rounder);
  const auto twos = rounded - hn::Set(d, F::rounder);
  // ln 2 in two parts, of which the first is short enough to multiply exactly.
  const auto rest = x - twos * hn::Set(d, 0.693359375) + twos * hn::Set(d, 2.1219444005469058e-4);
  const auto scale = hn::BitCast(
      d, hn::ShiftLeft<F::fraction_bits>(hn::BitCast(bits, rounded) + hn::Set(bits, F::bias)));
  const double limit = F::single ? 87 : 708;
  const auto value = hn::IfThenZeroElse(x < hn::Set(d, -limit), polynomial(d, rest, terms) * scale);
  return hn::IfThenElse(x > hn::Set(d, limit), hn::Set(d, F::infinity), value);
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
  return hn::IfThenElse(x > hn::Zero(d), hn::IfThenElse(x < infinity, value, x), edge);
}

/// sin(x + half_turns * pi)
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

template <class D>
HWY_INLINE auto tanh_of(D d, hn::Vec<D> x) {
  return hn::Set(d, 1) - hn::Set(d, 2) / (exp_of(d, x + x) + hn::Set(d, 1));
}
