#include "kingman/transition/spectral.hpp"

#include <cmath>

#include "kingman/number/field.hpp"
#include "kingman/number/interrupt.hpp"
#include "kingman/transition/beta.hpp"

namespace kingman {

namespace {

/// About where exp(-i²t/2) has fallen by this many bits.
double terms_for(double bits, double t) { return std::sqrt(1.4 * (bits + 16) / t) + 4; }

}  // namespace

double bound_overhead(const Diffusion& diffusion, Precision target) {
  const double t = diffusion.t.estimate();
  const double theta = diffusion.theta().estimate();
  const double high = std::ranges::max(diffusion.rates).estimate() + 1;
  double overhead = 0;
  for (int round = 0; round < 4; ++round) {
    // The bound has C(high + i, i)², and E_i the further factor exp(-iθt/2).
    const double i = terms_for(static_cast<double>(target) + overhead, t);
    const double size = i * std::log2(1 + high / i) + high * std::log2(1 + i / high);
    overhead = std::max(2 * size - 0.72 * i * theta * t, 0.0);
  }
  return overhead;
}

Expansion::Expansion(const Diffusion& diffusion, Precision bits, long effort)
    : a_(diffusion.rates[0]),
      b_(diffusion.rates[1]),
      theta_(a_ + b_),
      p_(diffusion.start[0]),
      first_(theta_.is_zero() ? 2 : 1),
      // At large t, the width of a leading term that is really 0 would hide the next.
      exact_degree_(diffusion.t > 10 ? 4 : first_ + 1),
      bits_(bits),
      target_((bits + kExpansionGuard) * effort),
      expected_terms_(terms_for(static_cast<double>(target_) + bound_overhead(diffusion, target_),
                                diffusion.t.estimate())),
      // Balls widen by up to 1.28 bits in each step of the recurrence.
      working_(target_ + 8 + std::lround(1.3 * expected_terms_)),
      step_(exp(Ball(-diffusion.t, working_ + 32))),
      at_start_(polynomials(p_)) {
  const auto gamma = [this](const Rational& z) { return gamma_of(z, working_); };
  if (a_ > 0 && b_ > 0) inverse_beta_ = gamma(theta_) / (gamma(a_) * gamma(b_));
  const auto survival = [&](const Rational& rate) {
    return exp(Ball(-diffusion.t * rate, working_ + 64));
  };
  const Ball weight = survival((theta_ + (first_ - 1)) * first_ / 2) *
                      lift((theta_ + (2 * first_ - 1)) * first_, step_) *
                      gamma(theta_ + (first_ - 1)) / (gamma(a_ + first_) * gamma(b_ + first_));
  terms_.push_back(
      {weight, survival(theta_ / 2 + first_), weight.with_precision(working_) * at_start_.next()});
}

Jacobi Expansion::polynomials(const Rational& x) const {
  return {b_ - 1, a_ - 1, x, first_, exact_degree_, working_};
}

/// R_i'/(i+θ-1), which is S_(i-1) = P_(i-1)^(b,a).
Jacobi Expansion::derivatives(const Rational& x) const {
  return {b_, a_, x, first_ - 1, exact_degree_ - 1, working_};
}

Expansion::Term& Expansion::term(Count i) {
  for (Count j = first_ + std::ssize(terms_) - 1; j < i; ++j) {
    const Rational growth = (theta_ + (2 * j + 1)) * (theta_ + (j - 1)) * (j + 1) /
                            ((theta_ + (2 * j - 1)) * (a_ + j) * (b_ + j));
    const Term& last = terms_.back();
    const Ball weight = last.weight * last.decay * growth.numerator() / growth.denominator();
    terms_.push_back(
        {weight, last.decay * step_, weight.with_precision(working_) * at_start_.next()});
  }
  return terms_[i - first_];
}

const Ball& Expansion::bound_from(Count i) {
  Term& known = term(i);
  if (!known.rest) {
    const Ball high(std::max(a_, b_), 64);
    const Ball low(std::min(a_, b_), 64);
    const Ball theta = high + low;
    const Ball size = (theta * 2 + i) * multichoose(high + 1, i - 1);
    // Each factor falls with i, and their product is at least the ratio of successive bounds.
    const Ball ratio = known.decay.with_precision(64) * (theta + (2 * i + 1)) /
                       (theta + (2 * i - 1)) * pow(Ball(Rational(i + 1, i), 64), 3) * (theta + i) /
                       (low + i) * (high + i) / i;
    known.rest = ratio.is_below(1) ? known.weight.with_precision(64) * size * size / (1 - ratio)
                                   : Ball::unknown(64);
  }
  return *known.rest;
}

Ball Expansion::sum(const std::function<Ball(Count)>& next_factor) {
  Ball total = Ball::zero(working_);
  Ball tolerance;  // the radius so far, or the target if that is wider
  for (Count i = first_; static_cast<double>(i) < 3 * expected_terms_; ++i) {
    checkpoint();
    total.add_product(term(i).coefficient, next_factor(i));
    mag_struct* size = arb_radref(tolerance.get());
    arb_get_mag(size, total.get());
    mag_mul_2exp_si(size, size, -target_);
    mag_max(size, size, arb_radref(total.get()));
    if (term(i + 1).coefficient.is_negligible_beside(tolerance, 0) &&
        bound_from(i + 1).is_negligible_beside(tolerance, 0)) {
      return total.widen(bound_from(i + 1));
    }
  }
  return Ball::unknown(working_);
}

std::optional<Enclosure> Expansion::combine(const Enclosure& limit, const Ball& rest) const {
  const Enclosure value = limit + rest;
  Ball whole = value.ball(working_);
  if (whole.accuracy() < bits_) return std::nullopt;
  return abs(value.rest).is_below(ldexp(whole, -1)) ? value : whole;
}

std::optional<Enclosure> Expansion::density(const Rational& x) {
  if (x.is_zero() && a_.is_zero()) {  // R_i(x)/x tends to R_i'(0)
    Jacobi slopes = derivatives(x);
    return combine({},
                   sum([&](Count i) { return slopes.next() * Ball(theta_ + (i - 1), working_); }));
  }
  Jacobi values = polynomials(x);
  const Ball shape = real_power(x, a_ - 1, target_) * real_power(1 - x, b_ - 1, target_);
  const Ball rest = sum([&](Count /*i*/) { return values.next(); }) * shape;
  if (x.is_zero()) return combine(b_, rest);
  if (const auto limit = rational_beta_density(a_, b_, x)) return combine(*limit, rest);
  return combine(inverse_beta_ * shape, rest);
}

std::optional<Enclosure> Expansion::cdf(const Rational& x) {
  Jacobi integrals = derivatives(x);
  const Ball shape = real_power(x, a_, target_) * real_power(1 - x, b_, target_);
  const Ball rest = sum([&](Count i) { return integrals.next() / -i; }) * shape;
  if (!rest.is_finite()) return std::nullopt;
  if (theta_.is_zero()) return combine(1 - p_, rest);
  if (a_.is_zero() || b_.is_zero()) return combine(Rational(a_.is_zero() ? 1 : 0), rest);
  return combine(beta_cdf(a_, b_, x, target_), rest);
}

}  // namespace kingman
