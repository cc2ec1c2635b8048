#include "kingman/transition/beta.hpp"

#include "kingman/number/interrupt.hpp"

namespace kingman {
namespace {

bool are_small_and_whole(const Rational& a, const Rational& b) {
  return a.is_integer() && b.is_integer() && a > 0 && b > 0 && a + b <= 100;
}

/// I_x(a,b) = x^a (1-x)^b / (a B(a,b)) Σ_j (a+b)_(j) x^j / (a+1)_(j).
Ball positive_series(const Rational& a, const Rational& b, const Rational& x, Precision bits) {
  const Precision working = bits + 32;
  const Ball at(x, working);
  Ball top(a + b, working);
  Ball bottom(a + 1, working);
  Ball sum = Ball::zero(working);
  for (Ball term = lift(1, at);; top += 1, bottom += 1) {
    checkpoint();
    sum += term;
    const Ball ratio = at * top / bottom;
    term *= ratio;
    if (!term.is_negligible_beside(sum, bits + 4)) continue;
    // The ratios move monotonically toward x, so the larger of the two bounds all later ones.
    const Ball gap = 1 - hull(ratio, at);
    if (gap.is_positive() && (term / gap).is_negligible_beside(sum, bits + 4)) {
      return sum.widen(term / gap) * real_power(x, a, working) * real_power(1 - x, b, working) *
             gamma_of(a + b, working) / (gamma_of(a + 1, working) * gamma_of(b, working));
    }
  }
}

}  // namespace

// Both exponentiate a logarithm below 2^48.
Ball real_power(const Rational& x, const Rational& exponent, Precision bits) {
  return pow(Ball(x, bits + 48), Ball(exponent, bits + 48)).with_precision(bits);
}

Ball gamma_of(const Rational& a, Precision bits) {
  return exp(log_gamma(Ball(a, bits + 48))).with_precision(bits);
}

std::optional<Rational> rational_beta_density(const Rational& a, const Rational& b,
                                              const Rational& x) {
  if (!are_small_and_whole(a, b)) return std::nullopt;
  const Count i = a.floor().to_count() - 1;
  const Count j = b.floor().to_count() - 1;
  return pow(x, i) * pow(1 - x, j) * binomial(i + j, i) * (i + j + 1);
}

Enclosure beta_cdf(const Rational& a, const Rational& b, const Rational& x, Precision bits) {
  if (a == b && x * 2 == 1) return x;
  if (are_small_and_whole(a, b)) {
    const Count n = (a + b).floor().to_count() - 1;
    Rational sum;
    for (Count j = a.floor().to_count(); j <= n; ++j)
      sum += pow(x, j) * pow(1 - x, n - j) * binomial(n, j);
    return sum;
  }
  // The series is short below the mean, and also wherever x is near 0 and b·x is small.
  const bool is_near_an_end = x * 2 <= 1 ? b * x < 500 : a * (1 - x) < 500;
  if (is_near_an_end ? x * 2 <= 1 : x * (a + b) <= a) return positive_series(a, b, x, bits);
  for (Precision working = bits + 16;; working *= 2) {
    Ball value = 1 - positive_series(b, a, 1 - x, working);
    if (value.accuracy() >= bits) return value;
  }
}

}  // namespace kingman
