// docs/numerics.md proves the bounds.

#include "kingman/lineages/moments.hpp"

#include <cmath>
#include <vector>

#include "kingman/number/ball_series.hpp"
#include "kingman/number/interrupt.hpp"

namespace kingman {
namespace {

/// The terms centre - reach, …, centre + reach.
struct Stretch {
  Count centre;
  Count reach;
  Ball bound;  ///< on the term as a function of a complex index within 4·reach of the centre
};

/// Term i is a polynomial in i times a factor that is nearly a Gaussian.
class MomentSeries {
 public:
  MomentSeries(const Chain& chain, Count order, Precision bits)
      : chain_(chain),
        order_(order),
        bits_(bits),
        working_(bits + 60),
        theta_(chain.theta.enclose(working_)),
        t_(chain.t, working_) {}

  Ball sum_from(Count first) const {
    // Stretches pay once they are longer than their Taylor series take to work out.
    const Count least_reach = 150 + bits_ * bits_ / 40 + 4 * order_;
    std::vector<Stretch> stretches;
    Ball largest;
    for (Count reach = reach_at(first); reach >= least_reach; reach = reach_at(first)) {
      checkpoint();
      const Count centre = first + reach;
      if (centre + 4 * reach > chain_.m / 2) break;
      stretches.push_back(stretch_at(centre, reach));
      first = centre + reach + 1;
      const Ball last = term(first);
      if (last.is_negligible_beside(largest, bits_ + 24)) break;
      if (largest.is_negligible_beside(last, 0)) largest = last;
    }
    Ball sum = Ball::zero(working_);
    for (const Stretch& stretch : stretches) sum += sum_of(stretch, largest);
    return add_terms_from(first, std::move(sum));
  }

 private:
  Ball polynomial(Count i) const {
    return rising(lift(i - order_ + 1, t_), order_ - 1) / factorial(order_ - 1) *
           rising(theta_ + i, order_ - 1) * (theta_ + (2 * i - 1));
  }

  Ball gaussian(Count i) const {
    Ball survival = chain_.survival(i, working_);
    if (chain_.is_infinite()) return survival;
    return survival * rising(lift(chain_.m - i + 1, t_), i) / rising(theta_ + chain_.m, i);
  }

  Ball term(Count i) const { return polynomial(i) * gaussian(i); }

  /// The Taylor series of log gaussian(i + u) in u, but for its constant term.
  BallSeries log_gaussian(Count i, Count length) const {
    const Precision wide = working_ + 48;  // the log-gammas' slopes nearly cancel
    BallSeries exponent({0, ldexp(-(theta_ + (2 * i - 1)) * t_, -1), ldexp(-t_, -1)}, length, wide);
    if (chain_.is_infinite()) return exponent;
    return std::move(exponent) - log_gamma(BallSeries({chain_.m + 1 - i, -1}, length, wide)) -
           log_gamma(BallSeries({chain_.theta.enclose(wide) + (chain_.m + i), 1}, length, wide));
  }

  /// About how far from i the Gaussian factor changes little. Only speed depends on it.
  Count reach_at(Count i) const {
    const auto m = static_cast<double>(chain_.m);
    const double time = chain_.near_t + 2 / m;
    const auto index = static_cast<double>(i);
    const double slope = (index + chain_.near_theta / 2) * chain_.near_t +
                         std::log1p((chain_.near_theta + 2 * index) / m);
    return static_cast<Count>(1 / (std::sqrt(time) + slope / 8));
  }

  Stretch stretch_at(Count centre, Count reach) const {
    const Count radius = 4 * reach;
    const Ball curvature = chain_.is_infinite() ? t_ : t_ + lift(Rational(4, chain_.m), t_);
    const Ball rise = abs(log_gaussian(centre, 2)[1]) * radius + curvature * radius * radius / 2;
    return {centre, reach, polynomial(centre + radius) * gaussian(centre) * exp(rise)};
  }

  /// Sums the Taylor series over the stretch, to an error that is negligible beside `scale`.
  Ball sum_of(const Stretch& stretch, const Ball& scale) const {
    checkpoint();
    const auto& [centre, reach, bound] = stretch;
    const Ball error = bound * (3 * reach + 2);
    const double excess = (error / scale).log2_estimate() + static_cast<double>(bits_ + 8);
    const Count length = std::max(std::lround(excess / 2), 0L);
    Ball sum = Ball::zero(working_);
    if (length > 0) {
      const auto line = [&](const Ball& start, const Ball& slope) {
        return BallSeries({start, slope}, length, working_);
      };
      const BallSeries series = relative_exp(log_gaussian(centre, length)) *
                                line(theta_ + (2 * centre - 1), 2) *
                                rising(line(centre - order_ + 1, 1), order_ - 1) *
                                rising(line(theta_ + centre, 1), order_ - 1);
      // Over |u| ≤ h, odd powers cancel, and u^n for an even n sums to 2 B_(n+1)(h+1)/(n+1).
      Ball power_sum = Ball::zero(working_);
      for (Count n = 0; n < length; n += 2) {
        arb_bernoulli_poly_ui(power_sum.get(), n + 1, Ball(reach + 1).get(), working_);
        sum.add_product(series[n], power_sum * 2 / (n + 1));
      }
      sum *= gaussian(centre) / factorial(order_ - 1);
    }
    return sum.widen(ldexp(error, -2 * length));
  }

  Ball add_terms_from(Count first, Ball sum) const {
    const ShiftedTheta shifted(chain_.theta, working_);
    Ball next = term(first);
    Ball decay = exp(ldexp(-(theta_ + 2 * first) * t_, -1));
    const Ball decay_step = exp(-t_);
    sum += next;
    for (Count i = first; i < chain_.m; ++i) {
      checkpoint();
      Ball above = shifted(2 * i + 1) * shifted(i + order_ - 1) * i;
      Ball below = shifted(2 * i - 1) * shifted(i) * (i - order_ + 1);
      if (!chain_.is_infinite()) {
        above *= shifted.unit() * (chain_.m - i);
        below *= shifted(chain_.m + i);
      }
      const Ball ratio = decay * above / below;
      next *= ratio;
      // The ratios fall, so a geometric series bounds the rest.
      if (next.is_negligible_beside(sum, bits_ + 24) && ratio.is_below(1)) {
        return sum.widen(next / (1 - ratio));
      }
      sum += next;
      decay *= decay_step;
    }
    return sum;
  }

  const Chain& chain_;
  Count order_;
  Precision bits_;
  Precision working_;
  Ball theta_;
  Ball t_;
};

}  // namespace

Ball factorial_moment_terms(const Chain& chain, Count order, Count first, Precision bits) {
  if (first > chain.m) return Ball::zero(bits);
  return MomentSeries(chain, order, bits).sum_from(first);
}

}  // namespace kingman
