// The density is Σ U(k_1+…+k_K) Π_a A_a(k_a), over the numbers k_a of ancestors of each type, with
//   U(n) = d_n n! Γ(θ+n) z^-n  and  A_a(k) = (p_a z)^k x_a^(θq_a+k-1) / (k! Γ(θq_a+k)).
// Any z > 0 will do. At the saddle all these log-concave factors peak at the largest term, so each
// can be cut to a window of its own.

#include <cmath>
#include <utility>

#include "kingman/ancestry/mixture.hpp"
#include "kingman/lineages/lineage_law.hpp"
#include "kingman/number/interrupt.hpp"
#include "kingman/number/search.hpp"
#include "kingman/transition/beta.hpp"
#include "kingman/transition/mixtures.hpp"

namespace kingman {
namespace {

struct Type {
  Rational rate, start, x;

  /// The k with A(k) > 0.
  Range support() const {
    const Count first = rate.is_zero() ? 1 : 0;
    return {first, start.is_zero() || x.is_zero() ? first : kInfinite};
  }

  /// About the least k at which A(k+1)/A(k) = p x z/((k+1)(θq+k)) is below 1.
  Count mode(double log2_z) const {
    const Range ks = support();
    if (ks.size() == 1) return ks.first;
    const double a = rate.estimate();
    const double y = std::exp2(std::min(log2_z + Ball(start * x, 53).log2_estimate(), 100.0));
    const double root = 2 * (y - a) / (std::sqrt((a - 1) * (a - 1) + 4 * y) + a + 1);
    return std::max(ks.first, std::lround(std::ceil(root)));
  }
};

struct Saddle {
  Count n;
  double log2_z;
};

/// Only speed and tightness depend on it.
Saddle find_saddle(const Diffusion& diffusion, const std::vector<Type>& types, Count least) {
  const Rational theta = diffusion.theta();
  const LineageLaw population(kInfinite, theta, diffusion.t);
  const auto level_at = [&](Count n) {  // the z that makes U(n) = U(n+1)
    const std::vector<Ball> d = population.balls({n, n + 1}, 24);
    return (d[1] / d[0] * Ball((theta + n) * (n + 1), 53)).log2_estimate();
  };
  const auto modes = [&](double log2_z) {
    Count sum = 0;
    for (const Type& type : types) sum += type.mode(log2_z);
    return sum;
  };
  const Count high =
      least_where({least, kInfinite}, least, [&](Count n) { return modes(level_at(n)) <= n; });
  // U peaks at `high` for every z between these two; take one at which the modes sum to it.
  double below = level_at(high);
  for (double above = high > least ? level_at(high - 1) : below;
       above - below > 0.5 && modes(below) < high;) {
    const double middle = (below + above) / 2;
    (modes(middle) > high ? above : below) = middle;
  }
  return {high, below};
}

/// A log-concave factor cut to its window.
struct TypeFactor {
  TypeFactor(const Mixture& whole, Count guess, Precision bits) {
    const Count peak = whole.peak(guess);
    const Window window = whole.window(peak, ldexp(whole.term(peak), -bits));
    range = window.range;
    omitted = window.omitted;
    for (Count k = range.first; k <= range.last; ++k) kept += values.emplace_back(whole.term(k));
  }

  Range range;
  std::vector<Ball> values;
  Ball kept, omitted;
};

TypeFactor type_factor(const Type& type, const Ball& z, double log2_z, Precision bits) {
  const Precision working = z.precision();
  const Ball rate(type.rate, working);
  const Ball scale = z * Ball(type.start * type.x, working);
  const Sequence terms = by_ratios(
      type.support(),
      [&](Count k) {
        return pow(z, k) * real_power(type.start, k, working) *
               real_power(type.x, type.rate + (k - 1), working) /
               (gamma_of(k + 1, working) * gamma_of(type.rate + k, working));
      },
      [&](Count k) { return scale / ((rate + k) * (k + 1)); });
  return {{type.support(), [&](Count k) { return terms[k]; }}, type.mode(log2_z), bits};
}

/// Σ U(k_1+…+k_K) Π A_a(k_a) over the windows, summing out one k at a time.
Ball contract(const TypeFactor& ancestors, const std::vector<TypeFactor>& types, Precision bits) {
  Range rest{0, 0};  // what the k not yet summed may add up to
  for (const TypeFactor& type : types)
    rest = {rest.first + type.range.first, rest.last + type.range.last};
  Range known = ancestors.range;
  std::vector<Ball> values = ancestors.values;
  for (const TypeFactor& type : types) {
    checkpoint();
    const Range ks = type.range;
    rest = {rest.first - ks.first, rest.last - ks.last};
    const Range wanted = rest.intersect({known.first - ks.last, known.last - ks.first});
    if (wanted.empty()) return Ball::zero(bits);
    std::vector<Ball> shifted;
    for (Count n = wanted.first + ks.first; n <= std::min(known.last, wanted.last + ks.last); ++n) {
      shifted.push_back(n < known.first ? Ball() : values[n - known.first]);
    }
    values = correlate(type.values, shifted, wanted.size(), bits);
    known = wanted;
  }
  return values.front();
}

}  // namespace

Ball mixture_density(const Diffusion& diffusion, const Point& x, Precision bits) {
  std::vector<Type> types;
  Count least = 0;
  for (std::size_t a = 0; a < x.size(); ++a) {
    least += types.emplace_back(Type{diffusion.rates[a], diffusion.start[a], x[a]}).support().first;
  }
  const Saddle saddle = find_saddle(diffusion, types, least);
  const Precision cut = bits + 28;
  const Precision working = working_precision(bits);
  const double whole_part = std::floor(saddle.log2_z);
  const Ball z =
      ldexp(exactly(std::exp2(saddle.log2_z - whole_part), working), std::lround(whole_part));

  const Sequence weights = ancestor_weights(diffusion, bits + 8);
  const Ball inverse = 1 / z;
  const Sequence powers = by_ratios(
      {0, kInfinite}, [&](Count n) { return pow(inverse, n); },
      [&](Count) -> const Ball& { return inverse; });
  const TypeFactor ancestors({{least, kInfinite}, [&](Count n) { return weights[n] * powers[n]; }},
                             saddle.n, cut);

  // Every omitted term has a factor outside its window, and U(n) is at most the sum of U.
  Ball all = ancestors.kept + ancestors.omitted;
  Ball share = ancestors.omitted / ancestors.kept;
  std::vector<TypeFactor> factors;
  for (const Type& type : types) {
    const TypeFactor& factor = factors.emplace_back(type_factor(type, z, saddle.log2_z, cut));
    all *= factor.kept + factor.omitted;
    share += factor.omitted / factor.kept;
  }
  return contract(ancestors, factors, working).widen(all * share);
}

}  // namespace kingman
