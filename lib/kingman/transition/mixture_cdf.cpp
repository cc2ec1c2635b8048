// Given n ancestors, the cdf is F_n = Σ_{j<n} s_n(j) P[Binomial(n,p) ≤ j] + I_x(a+n, b), where
// s_n(j) = x^(a+j) (1-x)^(b+n-1-j) Γ(θ+n) / (Γ(a+j+1) Γ(b+n-j)) is the step between two beta cdfs.

#include <cmath>

#include "kingman/ancestry/mixture.hpp"
#include "kingman/lineages/lineage_law.hpp"
#include "kingman/transition/beta.hpp"
#include "kingman/transition/mixtures.hpp"

namespace kingman {
namespace {

/// y^(c+k)/Γ(c+k+1) for k ≥ 0.
Sequence powers_over_gamma(const Rational& y, const Rational& c, Precision bits) {
  return by_ratios(
      {0, kInfinite},
      [=](Count k) { return real_power(y, c + k, bits) / gamma_of(c + (k + 1), bits); },
      [base = Ball(y, bits), shift = Ball(c, bits)](Count k) { return base / (shift + (k + 1)); });
}

/// The atom at 0, Σ d_n (1-p)^n, or all but the atom at 1, Σ d_n (1-p^n).
Ball at_an_end(const Diffusion& diffusion, bool at_zero, Precision bits) {
  const LineageLaw population(kInfinite, diffusion.theta(), diffusion.t);
  const Sequence d(population.support(), 32,
                   [&](Range ns) { return population.balls(ns, bits + 8); });
  const Rational& p = diffusion.start[0];
  if (at_zero && p == 1) return d[0];
  const Precision working = working_precision(bits);
  const auto term = [&](Count n) {
    if (at_zero) return d[n] * real_power(1 - p, n, working);
    if (p * 2 < 1) return d[n] * (1 - real_power(p, n, working));
    return d[n] * -expm1(log1p(Ball(p - 1, working)) * n);
  };
  return Mixture{d.domain().intersect({at_zero ? 0 : 1, kInfinite}), term}.sum(1, bits);
}

class InteriorCdf {
 public:
  InteriorCdf(const Diffusion& diffusion, const Rational& x, Precision bits)
      : a_(diffusion.rates[0]),
        b_(diffusion.rates[1]),
        p_(diffusion.start[0]),
        x_(x),
        bits_(bits + 8),
        working_(working_precision(bits)),
        weights_(ancestor_weights(diffusion, bits_)),
        gammas_(a_ + b_, working_),
        inverse_gamma_(1 / gamma_of(a_ + b_ + 1, working_)),
        successes_(powers_over_gamma(p_, 0, working_)),
        failures_(powers_over_gamma(1 - p_, 0, working_)),
        left_(powers_over_gamma(x, a_, working_)),
        right_(powers_over_gamma(1 - x, b_, working_)),
        last_betas_({0, kInfinite}, 256, [this](Range ns) { return last_betas(ns); }) {}

  Ball sum() const {
    const auto majorant = [this](Count n) -> Mixture::Term {
      const Ball share = chernoff_share(n);
      const Ball x(x_, working_);
      const Ball u = x / (x + share * lift(1 - x_, x));
      const Ball v = 1 / (1 - share);
      const Ball front = pow(u, lift(a_, x)) * pow(v, lift(b_, x));
      const Ball base = u * lift(p_, x) + v * lift(1 - p_, x);
      return [=, this](Count k) { return population(k) * front * pow(base, k); };
    };
    // Without mutation to the second type, no ancestor at all means X = 1.
    const Range ns = weights_.domain().intersect({b_.is_zero() ? 1 : 0, kInfinite});
    return Mixture{ns, [this](Count n) { return term(n); }, majorant}.sum(1, bits_);
  }

 private:
  Ball population(Count n) const {
    return weights_[n] * gammas_.factorial.inverse[n] * gammas_.gamma.inverse[n] * inverse_gamma_;
  }

  /// d_n F_n.
  Ball term(Count n) const {
    Ball value = population(n) * last_betas_[n];
    if (n == 0 || p_ == 1) return value;
    const auto binomial = [&](Count k) { return successes_[k] * failures_[n - k]; };  // over n!
    const Sequence binomial_cdf({0, n - 1}, 512, [&](Range js) {
      const Range below{0, p_.is_zero() ? 0 : js.first};
      std::vector<Ball> sums{Mixture{below, binomial}.sum(below.last, bits_)};
      for (Count j = js.first + 1; j <= js.last; ++j) sums.push_back(sums.back() + binomial(j));
      return sums;
    });
    const Mixture steps{{0, n - 1},
                        [&](Count j) { return left_[j] * right_[n - 1 - j] * binomial_cdf[j]; }};
    last_peak_ = steps.peak(last_peak_ >= 0 ? last_peak_
                                            : std::lround(x_.estimate() * static_cast<double>(n)));
    return value.add_product(weights_[n], steps.sum(last_peak_, bits_));
  }

  /// I_x(a+n, b), downward from the end of the range, which only adds.
  std::vector<Ball> last_betas(Range ns) const {
    std::vector<Ball> values(ns.size());
    if (b_.is_zero()) return values;
    values.back() = beta_cdf(a_ + ns.last, b_, x_, bits_).ball(working_);
    const Ball front = right_[0] * lift(b_, inverse_gamma_) / inverse_gamma_;
    for (Count n = ns.last - 1; n >= ns.first; --n) {
      values[n - ns.first] = values[n + 1 - ns.first] + front * left_[n] * gammas_.gamma.value[n];
    }
    return values;
  }

  /// F_n ≤ u^a v^b (pu + (1-p)v)^n with u = x/(x + w(1-x)) and v = 1/(1-w), for any w in (0,1).
  /// This is about the best w.
  Ball chernoff_share(Count n) const {
    const auto log_of = [](const Rational& y) {
      return y.is_zero() ? -1e300 : Ball(y, 53).log2_estimate() * std::log(2.0);
    };
    const auto log_add = [](double y, double z) {
      return std::max(y, z) + std::log1p(std::exp(-std::abs(y - z)));
    };
    const double log_odds = log_of((1 - x_) / x_);
    const double log_p = log_of(p_);
    const double log_q = log_of(1 - p_);
    const double a = a_.estimate();
    const double b = b_.estimate();
    const auto exponent = [&](double logit) {
      const double log_u = -log_add(0, log_odds - log_add(0, -logit));
      const double log_v = log_add(0, logit);
      return a * log_u + b * log_v + static_cast<double>(n) * log_add(log_p + log_u, log_q + log_v);
    };
    double low = -25;
    double high = 25;
    while (high - low > 1e-3) {
      const double third = (high - low) / 3;
      (exponent(low + third) < exponent(high - third) ? high -= third : low += third);
    }
    return exactly(1 / (1 + std::exp(-low)), working_);
  }

  Rational a_, b_, p_, x_;
  Precision bits_, working_;
  Sequence weights_;
  Gammas gammas_;
  Ball inverse_gamma_;  // 1/Γ(θ+1)
  Sequence successes_, failures_, left_, right_, last_betas_;
  mutable Count last_peak_ = -1;
};

}  // namespace

Ball mixture_cdf(const Diffusion& diffusion, const Rational& x, Precision bits) {
  if (x.is_zero() || x == 1) return at_an_end(diffusion, x.is_zero(), bits);
  return InteriorCdf(diffusion, x, bits).sum();
}

}  // namespace kingman
