#include "kingman/transition/transition_law.hpp"

#include <cmath>

#include "kingman/ancestry/exact.hpp"
#include "kingman/error.hpp"
#include "kingman/lineages/lineage_law.hpp"
#include "kingman/number/exact_form.hpp"
#include "kingman/transition/beta.hpp"
#include "kingman/transition/mixtures.hpp"

namespace kingman {
namespace {

/// The density where the factors x_a^(θq_a-1), or a type that can never appear, settle it.
std::optional<Enclosure> trivial_density(const Diffusion& diffusion, const Point& x) {
  bool vanishes = false;
  bool diverges = false;
  for (std::size_t a = 0; a < x.size(); ++a) {
    const Rational& rate = diffusion.rates[a];
    if (rate.is_zero() && diffusion.start[a].is_zero()) return Enclosure();
    vanishes |= x[a].is_zero() && rate > 1;
    diverges |= x[a].is_zero() && rate > 0 && rate < 1;
  }
  if (vanishes && diverges) {
    throw InputError(
        "the density has no limit at this x: it tends to 0 on one face of the "
        "simplex and to infinity on another");
  }
  if (vanishes || diverges) return vanishes ? Enclosure() : Enclosure::infinity(1);
  return std::nullopt;
}

double mean_estimate(const Diffusion& diffusion) {
  const Rational theta = diffusion.theta();
  const double p = diffusion.start[0].estimate();
  if (theta.is_zero()) return p;
  const double q = (diffusion.rates[0] / theta).estimate();
  return q + (p - q) * std::exp(-(theta * diffusion.t).estimate() / 2);
}

/// The effort that the expansion is likely to need, or 0 if it would waste over `budget` bits.
/// For small t the law falls off as exp(-2φ²/t), with φ the angle between √x and √mean.
long likely_effort(const Diffusion& diffusion, const Rational& x, Precision bits, double budget) {
  const double angle = std::asin(std::sqrt(x.estimate())) -
                       std::asin(std::sqrt(std::clamp(mean_estimate(diffusion), 0.0, 1.0)));
  const double lost = 3 * angle * angle / diffusion.t.estimate();
  return lost > budget || bound_overhead(diffusion, bits) > budget
             ? 0
             : 1 + std::lround(lost + static_cast<double>(bits) + 12) / (bits + kExpansionGuard);
}

}  // namespace

void TransitionLaw::require_two_types() const {
  if (diffusion_.start.size() == 2) return;
  throw InputError(
      "more than two types have only a density; for one type's frequency, give just "
      "that type's weight and x0");
}

bool TransitionLaw::is_frozen() const {
  const auto is_absent = [&](std::size_t a) {
    return diffusion_.rates[a].is_zero() && diffusion_.start[a].is_zero();
  };
  return diffusion_.t.is_zero() || is_absent(0) || is_absent(1);
}

bool TransitionLaw::is_symmetric() const {
  return diffusion_.rates[0] == diffusion_.rates[1] && diffusion_.start[0] == diffusion_.start[1];
}

Expansion& TransitionLaw::expansion(bool is_swapped, Precision bits, long effort) const {
  const std::tuple key{is_swapped, bits, effort};
  if (const auto found = expansions_.find(key); found != expansions_.end()) return found->second;
  if (expansions_.size() >= 8) expansions_.clear();
  return expansions_.try_emplace(key, is_swapped ? diffusion_.swapped() : diffusion_, bits, effort)
      .first->second;
}

template <class Spectral, class Mixed>
Enclosure TransitionLaw::choose(long effort, Spectral spectral, Mixed mixed) const {
  std::optional<Enclosure> value = effort > 0 ? spectral(effort) : std::nullopt;
  if (value.has_value() != (method_ == Method::automatic)) return mixed();
  for (effort += 2; !value; effort *= 2) value = spectral(effort);
  return *value;
}

Enclosure TransitionLaw::pdf(const Point& x, Precision bits) const {
  const Point point = on_simplex(x);
  if (!sums_to_one(point)) throw InputError("the frequencies x must sum to 1");
  if (diffusion_.t.is_zero() || std::ranges::min(point) < 0) return {};
  if (auto value = trivial_density(diffusion_, point)) return *value;
  const auto mixed = [&] { return mixture_density(diffusion_, point, bits); };
  if (point.size() > 2) {
    if (method_ == Method::second) throw LimitError("more than two types have no second method");
    return mixed();
  }
  const auto spectral = [&](long effort) {
    const bool is_at_one = point[0] == 1;
    return expansion(is_at_one, bits, effort).density(point[is_at_one ? 1 : 0]);
  };
  return choose(likely_effort(diffusion_, point[0], bits, 400), spectral, mixed);
}

Enclosure TransitionLaw::below(bool is_swapped, const Rational& x, Precision bits) const {
  const Diffusion diffusion = is_swapped ? diffusion_.swapped() : diffusion_;
  if (x.is_zero() && diffusion.rates[0] > 0) return {};
  if (x == 1 && diffusion.rates[1] > 0) return Rational(1);
  return choose(
      likely_effort(diffusion, x, bits, 2000),
      [&](long effort) { return expansion(is_swapped, bits, effort).cdf(x); },
      [&] { return mixture_cdf(diffusion, x, bits); });
}

Enclosure TransitionLaw::mass(const Rational& x, Precision bits) const {
  require_two_types();
  if (is_frozen()) return Rational(x == diffusion_.start[0] ? 1 : 0);
  if (x.is_zero()) return tail(Tail::lower, 0, bits);
  if (x != 1) return {};
  return TransitionLaw(diffusion_.swapped(), method_).mass(0, bits);
}

Enclosure TransitionLaw::tail(Tail side, const Rational& x, Precision bits) const {
  require_two_types();
  if (is_frozen() || x < 0 || x >= 1) {
    const bool is_past = x >= (is_frozen() ? diffusion_.start[0] : 1);
    return Rational(is_past == (side == Tail::lower) ? 1 : 0);
  }
  if (is_symmetric() && x * 2 == 1) return x;
  const auto direct = [&](Tail which) {
    return which == Tail::lower ? below(false, x, bits + 4) : below(true, 1 - x, bits + 4);
  };
  // Compute a tail that is not near 1, so that both it and its complement are accurate.
  Tail small = x.estimate() < mean_estimate(diffusion_) ? Tail::lower : Tail::upper;
  Enclosure value = direct(small);
  if (value.ball(32).estimate() > 0.9) {
    small = small == Tail::lower ? Tail::upper : Tail::lower;
    value = direct(small);
  }
  return side == small ? value : complement(value);
}

Enclosure TransitionLaw::moment(Count order, Precision bits) const {
  require_two_types();
  const Rational& p = diffusion_.start[0];
  const Rational& a = diffusion_.rates[0];
  const Rational theta = diffusion_.theta();
  if (is_frozen()) return pow(p, order);
  if (method_ == Method::second) {
    const Rational q = theta.is_zero() ? p : a / theta;
    return ExactForm(formula::transition_moment(q, p, order, theta)).enclose(diffusion_.t, bits);
  }
  // A sample is all of the first type if its r lineages and its mutants are:
  // Σ_r P_order(r) p^r (a+r)_(order-r) / (θ+r)_(order-r), here by Horner's rule in p.
  const Precision working = working_precision(bits);
  const std::vector<Ball> lineages =
      LineageLaw(order, theta, diffusion_.t).balls({0, order}, bits + 16);
  Ball mutants(1, working);
  Ball sum = lineages[order];
  for (Count r = order - 1; r >= 0; --r) {
    if (r > 0 || theta > 0) mutants *= lift((a + r) / (theta + r), mutants);
    sum = sum * lift(p, mutants) + lineages[r] * mutants;
  }
  return sum;
}

Enclosure TransitionLaw::quantile(const Rational& p, Precision bits) const {
  require_two_types();
  if (is_frozen()) return diffusion_.start[0];
  if (is_symmetric() && p * 2 == 1) return p;
  // A quantile near 1 is exactly 1 minus a small one, whose sign may decide a rounding.
  if ((tail(Tail::lower, Rational(15, 16), 32) - p).sign() == -1) {
    return complement(TransitionLaw(diffusion_.swapped(), method_).search_quantile(1 - p, bits));
  }
  return search_quantile(p, bits);
}

Enclosure TransitionLaw::search_quantile(const Rational& p, Precision bits) const {
  if (auto tiny = power_law_quantile(p, bits)) return *std::move(tiny);
  return ContinuousLaw::quantile(p, bits);
}

std::optional<Ball> TransitionLaw::power_law_quantile(const Rational& p, Precision bits) const {
  const Rational& a = diffusion_.rates[0];
  if (a.is_zero() || a > 1 || p.is_zero()) return std::nullopt;
  const Precision working = bits + (1 / a).floor().bits() + 16;
  const Rational edge = pow(Rational(2), -working - (1 / p).floor().bits() - 48);
  if ((tail(Tail::lower, edge, 32) - p).sign() != 1) return std::nullopt;
  // Up to the edge, cdf(x)/x^a varies by at most 5·edge·E[(1+θ+D)²]: see docs/transition.md.
  const LineageLaw population(kInfinite, diffusion_.theta(), diffusion_.t);
  const Ball c(diffusion_.theta() + 1, 32);
  const Ball square = c * c + (c * 2 + 1) * population.factorial_moment(1, 32)->ball(32) +
                      population.factorial_moment(2, 32)->ball(32);
  Ball scale = tail(Tail::lower, edge, working).ball(working) / real_power(edge, a, working);
  scale.widen(square * Ball(edge * 5, 32));
  return pow(Ball(p, working) / scale, Ball(1 / a, working + 32));
}

}  // namespace kingman
