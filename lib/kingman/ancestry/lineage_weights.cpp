#include "kingman/ancestry/lineage_weights.hpp"

#include <cmath>
#include <memory>

namespace kingman {
namespace {

Sequence scaled_law(const Ancestry& ancestry, Precision bits, const Factor& factor, Count block) {
  const LineageLaw law = ancestry.lineages();
  return {law.support(), block, [=, theta = ancestry.theta](Range xs) {
            return scaled_probabilities(law, theta, factor, xs, bits);
          }};
}

/// L_m(r)/P_m(r).
Factor weight_factor(Count m) {
  return {[m](const Ball& theta, Count r) {
            return rising(lift(1, theta), r) /
                   (rising(lift(m - r + 1, theta), r) * rising(theta + r, m - r));
          },
          [m](const Ball& theta, Count r) { return (theta + r) * (r + 1) / (m - r); }};
}

}  // namespace

Count Ancestry::block() const {
  const auto typical = static_cast<double>(lineages().centre());
  return std::lround(std::clamp(8 * std::sqrt(typical), 32.0, 8192.0));
}

std::vector<Ball> scaled_probabilities(const LineageLaw& law, const Real& theta,
                                       const Factor& factor, Range xs, Precision bits) {
  const Precision work = working_precision(bits);
  // An error in θ is magnified up to m times, and m < 2^48.
  const Ball wide = theta.enclose(work + 48);
  const Ball narrow = rounded(wide, work);
  std::vector<Ball> values = law.balls(xs, bits + 2);
  Ball scale = rounded(factor.value(wide, xs.first), work);
  for (Count x = xs.first; x <= xs.last; ++x) {
    Ball& value = values[x - xs.first];
    value = rounded(value * scale, work);
    if (x < xs.last) scale *= factor.ratio(narrow, x);
  }
  return values;
}

Sequence lineage_weights(const Ancestry& ancestry, Precision bits) {
  return scaled_law(ancestry, bits, weight_factor(ancestry.m), ancestry.block());
}

Sequence continued_lineage_weights(const Ancestry& ancestry, Precision bits) {
  const Count m = ancestry.m;
  const auto within = std::make_shared<Sequence>(scaled_law(ancestry, bits, weight_factor(m), 1));
  const Real shifted(
      [m, theta = ancestry.theta](Precision wide) { return theta.enclose(wide) + 2 * m; });
  const LineageLaw others(kInfinite, shifted, ancestry.t);
  // L_m(m+j)/L_m(m) is a factorial moment of the population's lineages at θ + 2m.
  return {{within->domain().first, kInfinite}, 1, [=](Range rs) -> std::vector<Ball> {
            if (rs.first <= m) return {(*within)[rs.first]};
            return {(*within)[m] * others.factorial_moment(rs.first - m, bits)->ball(bits + 16)};
          }};
}

Sequence population_weights(const Ancestry& ancestry, Precision bits) {
  const Count m = ancestry.m;
  const Ancestry population = ancestry.of_size(kInfinite);
  return scaled_law(
      population, bits,
      {[m](const Ball& theta, Count n) { return rising(lift(1, theta), n) / rising(theta + n, m); },
       [m](const Ball& theta, Count n) { return (theta + n) * (n + 1) / (theta + (n + m)); }},
      population.block());
}

}  // namespace kingman
