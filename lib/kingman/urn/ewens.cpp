#include "kingman/urn/ewens.hpp"

#include <cmath>

#include "kingman/error.hpp"
#include "kingman/law/discrete_statistics.hpp"
#include "kingman/urn/formulas.hpp"

namespace kingman {
namespace {

/// θ with the bits that a difference of digammas or log-gammas at θ and θ + m can lose.
Ball with_guard_bits(const Ball& theta, Count m) {
  const double size = std::max(theta.log2_estimate(), std::log2(static_cast<double>(m + 1)));
  return theta.with_precision(theta.precision() + static_cast<Precision>(size) + 16);
}

/// Two points near the root of E[K_m] = k, for 1 < k < m.
std::pair<Ball, Ball> rough_bracket(Count m, Count k) {
  // E[K_m] is below 1 + θ(1 + log m) and above m - m²/(2θ), so the root is in [2^-6, m²].
  double low = -6;
  double high = 2 * std::log2(static_cast<double>(m));
  const auto at = [](double log2_theta) { return exactly(std::exp2(log2_theta), 64); };
  while (high - low > 0x1p-6) {
    const double middle = (low + high) / 2;
    ((expected_alleles(m, at(middle)) - k).estimate() < 0 ? low : high) = middle;
  }
  return {at(low), at(high)};
}

/// That root. The secant method only suggests it: the certificate is the change of sign of an
/// increasing function across the ball.
Ball enclose_mle(Count m, Count k, Precision bits) {
  // Near k = m the slope in log θ is 1 where the function is m, which costs log m bits.
  const Precision working = bits + Integer(m).bits() + 16;
  const auto excess = [&](const Ball& theta) { return expected_alleles(m, theta) - k; };

  // Most steps need far fewer bits than the last.
  const auto [low, high] = [&]() -> std::pair<Ball, Ball> {
    if (bits < 512) return rough_bracket(m, k);
    const Ball coarse = enclose_mle(m, k, bits / 2 + 16).midpoint();
    return {coarse - ldexp(coarse, -bits / 2), coarse};
  }();
  Ball previous = low.midpoint().with_precision(working);
  Ball root = high.with_precision(working);
  Ball previous_excess = excess(previous);
  for (int step = 0; step < 100; ++step) {
    checkpoint();
    const Ball root_excess = excess(root);
    const Ball move =
        (root_excess * (root - previous) / (root_excess - previous_excess)).midpoint();
    if (!move.is_finite()) break;
    previous = root;
    previous_excess = root_excess;
    root = (root - move).midpoint();
    if (move.is_negligible_beside(root, bits + 4)) break;
  }

  // The ends are exact points: the difference of digammas would multiply a radius by θ.
  const Ball below = (root - ldexp(root, -bits)).midpoint();
  const Ball above = (root + ldexp(root, -bits)).midpoint();
  const bool certified = excess(below).is_negative() && excess(above).is_positive();
  return certified ? hull(below, above).with_precision(bits) : Ball::unknown(bits);
}

/// Whether P[K_m < k] is exactly 1/2. That makes θ a root of a monic polynomial, and so whole.
bool is_median(Count m, Count k, const Rational& theta) {
  if (!theta.is_integer() || m > 500) return false;
  Rational below;
  for (Count j = 1; j < k; ++j) below += formula::distinct_alleles(m, j, theta);
  return 2 * below == 1;
}

}  // namespace

std::optional<Real> theta_mle(Count m, Count k) {
  if (k < 1 || k > m) throw RelationError("k alleles among m genes needs 1 <= k <= m");
  if (m == 1) throw RelationError("one gene says nothing about theta: the estimate needs m >= 2");
  if (k == m) return std::nullopt;
  if (k == 1) return Real(Rational(0));
  return Real([m, k](Precision bits) { return enclose_mle(m, k, bits); });
}

Ball ewens_log_likelihood(Count m, Count k, const Ball& theta) {
  const Ball wide = with_guard_bits(theta, m);
  return (k * log(wide) + log_gamma(wide) - log_gamma(wide + m)).with_precision(theta.precision());
}

Ball expected_alleles(Count m, const Ball& theta) {
  const Ball wide = with_guard_bits(theta, m);
  return (wide * (digamma(wide + m) - digamma(wide))).with_precision(theta.precision());
}

Enclosure fu_fs(const DiscreteLaw& law, Count m, Count k, const Rational& theta, Precision bits) {
  if (k == 1 || theta.is_zero()) return Enclosure::infinity(k == 1 ? 1 : -1);
  // The smaller tail is computed as such, so the complement of either loses nothing.
  const Enclosure below = tails(law, Tail::lower, {k - 1, k - 1}, bits + 8).front();
  const Enclosure odds = log(complement(below), bits + 8) - log(below, bits + 8);
  return !odds.sign() && is_median(m, k, theta) ? Enclosure() : odds;
}

}  // namespace kingman
