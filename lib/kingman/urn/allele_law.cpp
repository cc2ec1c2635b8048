// P[K_m = k] is the constant term of (u+1)_(m-1) (θ/u)^(k-1) / (θ+1)_(m-1). On the circle |u| = ρ
// the terms are proportional to the law of K_m at θ = ρ.

#include <cmath>
#include <numbers>

#include "kingman/number/ball_series.hpp"
#include "kingman/urn/cached_law.hpp"
#include "kingman/urn/formulas.hpp"
#include "kingman/urn/laws.hpp"
#include "kingman/urn/saddle_circle.hpp"

#include <flint/arith.h>
#include <flint/fmpz_vec.h>

namespace kingman {
namespace {

/// The mean and variance of K_m - 1 at θ = u, by the midpoint rule: estimates only.
double rough_mean(Count m, double u) {
  return u * std::log1p(static_cast<double>(m - 1) / (u + 0.5));
}

double rough_spread(Count m, double u) {
  const auto steps = static_cast<double>(m - 1);
  const double squares = u / (u + 0.5) * u / (u + steps + 0.5) * steps;
  return std::sqrt(std::max(rough_mean(m, u) - squares, 0.25));
}

/// |s(m, k)| for k = 0..m.
std::vector<Integer> stirling_row(Count m) {
  fmpz* numbers = _fmpz_vec_init(m + 1);
  arith_stirling_number_1u_vec(numbers, m, m + 1);
  std::vector<Integer> row(m + 1);
  for (Count k = 0; k <= m; ++k) fmpz_swap(row[k].get(), numbers + k);
  _fmpz_vec_clear(numbers, m + 1);
  return row;
}

/// E[C(K_m, j)] for j < length: the series in ε of (θ + θε)_(m) / (θ)_(m).
BallSeries binomial_moments(Count m, const Ball& theta, Count length) {
  const Precision bits = theta.precision();
  return relative_exp(log_gamma(BallSeries({theta + m, theta}, length, bits)) -
                      log_gamma(BallSeries({theta, theta}, length, bits)));
}

class AlleleLaw final : public CachedLaw {
 public:
  AlleleLaw(Count m, Rational theta)
      : CachedLaw(formula::distinct_alleles_support(m, !theta.is_zero())),
        m_(m),
        theta_(std::move(theta)) {}

  std::vector<Enclosure> pmf(Range ks, Precision bits) const override {
    // A tie is asked for again on its own.
    if (ks.last == 1 && one_allele_is_short()) return {formula::one_allele(m_, theta_)};
    return CachedLaw::pmf(ks, bits);
  }

  Count centre() const override {
    return m_ <= 1 ? m_ : 1 + std::lround(rough_mean(m_, theta_.estimate()));
  }

  /// The generating function has real roots only.
  bool is_log_concave() const override { return true; }

  Enclosure tail(Tail side, Count k, Precision bits) const override {
    if (k == 1 && one_allele_is_short()) {
      const Rational one = formula::one_allele(m_, theta_);
      return side == Tail::lower ? one : 1 - one;
    }
    const Circle circle = saddle(side == Tail::lower ? k : k + 1);
    if (circle.spread * circle.spread < static_cast<double>(bits)) {
      return DiscreteLaw::tail(side, k, bits);
    }
    const Tail smaller = k < centre() ? Tail::lower : Tail::upper;
    const Enclosure value = tail_by_circle(smaller, k, circle, bits);
    return side == smaller ? value : complement(value);
  }

  std::optional<Enclosure> factorial_moment(Count order, Precision bits) const override {
    // For a narrow law the series cancels, and its few probabilities are quick to sum.
    if (support().size() == 1 || (order > 2 && rough_spread(m_, theta_.estimate()) < 32)) {
      return std::nullopt;
    }
    if (order >= std::ssize(moments_) || moments_[order].accuracy() < bits) {
      const Count length = std::min(2 * order, m_) + 1;
      const Ball theta(theta_, bits + guard_bits(theta_.estimate()) + 2 * length + 32);
      const BallSeries series = binomial_moments(m_, theta, length);
      moments_.clear();
      for (Count j = 0; j < length; ++j) moments_.push_back(series[j]);
    }
    if (moments_[order].accuracy() < bits) return std::nullopt;
    return moments_[order] * factorial(order);
  }

 private:
  /// Then P[K_m = 1] has θ factors, and may well be a tie: it is 1/m at θ = 1.
  bool one_allele_is_short() const { return theta_.is_integer() && theta_ <= 64; }

  Circle saddle(Count k) const {
    const auto m = static_cast<double>(m_);
    // At the ends of the support the saddle is at 0 or ∞; this stays off them.
    const double target = std::clamp(static_cast<double>(k - 1), 0.5, m - 1.5);
    const double log_radius = solve_increasing(
        [&](double s) { return rough_mean(m_, std::exp(s)); }, target, -6, 2 * std::log(m) + 1);
    return {log_radius, rough_spread(m_, std::exp(log_radius))};
  }

  /// Gamma functions and powers multiply a relative error by their arguments.
  Precision guard_bits(double radius) const {
    return static_cast<Precision>(std::log2(radius + static_cast<double>(m_))) + 12;
  }

  /// The series for k, k + 1, … Each factor |u + j| falls along the arc.
  SeriesRun series(Range ks, const Circle& circle) const {
    return {.count = ks.size(),
            .at = [this, ks](const ComplexBall& u) -> Geometric<ComplexBall> {
              const ComplexBall step = Ball(theta_, u.precision()) / u;
              return {rising(u + Ball(1), m_ - 1) * pow(step, ks.first - 1), step};
            },
            .ceiling = nullptr,
            .guard_bits = guard_bits(std::exp(circle.log_radius))};
  }

  Ball total(Precision bits) const {
    return rising(Ball(theta_ + 1, bits + guard_bits(0)), m_ - 1);
  }

  /// For a small m, multiplying out the polynomial is quicker than any circle.
  std::vector<Ball> by_stirling_numbers(Range ks, Precision bits) const {
    if (stirling_.empty()) stirling_ = stirling_row(m_);
    const Ball theta(theta_, bits + guard_bits(0));
    Ball weight = pow(theta, ks.first - 1) / total(bits);
    std::vector<Ball> values;
    for (Count k = ks.first; k <= ks.last; ++k) {
      values.push_back(weight * stirling_[k]);
      weight *= theta;
    }
    return values;
  }

  std::vector<Ball> compute(Range ks, Precision bits) const override {
    if (m_ <= std::min<Count>(4 * bits, 4000)) return by_stirling_numbers(ks, bits);
    const Ball divisor = total(bits);
    std::vector<Ball> values;
    while (!ks.empty()) {
      Range run = ks;
      for (const bool at_start : {true, false}) {
        const Count length = run_length(saddle(at_start ? run.first : run.last), 1, bits);
        run.last = std::min(run.last, run.first + length - 1);
      }
      const Circle circle = saddle((run.first + run.last) / 2);
      for (const Ball& term : constant_terms(series(run, circle), circle, bits)) {
        values.push_back(term / divisor);
      }
      ks.first = run.last + 1;
    }
    return values;
  }

  /// Dividing by 1 - u/θ inside |u| = θ, or by u/θ - 1 outside it, sums a tail's coefficients.
  Ball tail_by_circle(Tail side, Count k, Circle circle, Precision bits) const {
    const int outward = side == Tail::upper ? 1 : -1;
    const double pole = Ball(theta_, 64).log2_estimate() * std::numbers::ln2;
    const double distance = std::max(outward * (circle.log_radius - pole), 3 / circle.spread);
    circle.log_radius = pole + outward * distance;
    SeriesRun run = series({k, k}, circle);
    (side == Tail::upper ? run.inner : run.outer) = pole;
    run.at = [&, point = run.at](const ComplexBall& u) {
      Geometric<ComplexBall> values = point(u);
      values.first /= (Ball(1) / values.step - Ball(1)) * Ball(outward);
      return values;
    };
    return constant_terms(run, circle, bits).front() / total(bits);
  }

  Count m_;
  Rational theta_;
  mutable std::vector<Integer> stirling_;
  mutable std::vector<Ball> moments_;
};

}  // namespace

LawPointer allele_law(Count m, const Rational& theta) {
  return std::make_shared<AlleleLaw>(m, theta);
}

}  // namespace kingman
