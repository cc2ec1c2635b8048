#include "kingman/number/ball.hpp"

#include <cmath>
#include <stdexcept>

#include KINGMAN_ARB_HEADER(arb_hypgeom.h)

namespace kingman {
namespace {

Precision required(Precision bits) {
  if (bits <= 0) throw std::logic_error("an inexact operation on a ball without a precision");
  return bits;
}

Ball apply(void (*function)(arb_t, const arb_t, slong), const Ball& x) {
  Ball result = Ball::zero(required(x.precision()));
  function(result.get(), x.get(), x.precision());
  return result;
}

}  // namespace

Ball::Ball(const Rational& value, Precision bits) : Ball() {
  bits_ = bits;
  if (value.is_integer()) {
    arb_set_fmpz(get(), fmpq_numref(value.get()));
  } else {
    arb_set_fmpq(get(), value.get(), required(bits));
  }
}

Ball Ball::unknown(Precision bits) {
  Ball result = zero(bits);
  arb_zero_pm_inf(result.get());
  return result;
}

Ball Ball::with_precision(Precision bits) const {
  Ball result = *this;
  result.bits_ = bits;
  return result;
}

bool Ball::is_negligible_beside(const Ball& other, Precision bits) const {
  Ball mine;
  Ball theirs;
  arb_get_mag(arb_radref(mine.get()), get());
  arb_get_mag(arb_radref(theirs.get()), other.get());
  mag_mul_2exp_si(arb_radref(mine.get()), arb_radref(mine.get()), bits);
  return mag_cmp(arb_radref(mine.get()), arb_radref(theirs.get())) <= 0;
}

double Ball::log2_estimate() const {
  const arf_struct* middle = arb_midref(get());
  if (arf_is_special(middle) != 0) return arf_is_zero(middle) != 0 ? -HUGE_VAL : HUGE_VAL;
  Ball fraction;
  Integer exponent;
  arf_frexp(arb_midref(fraction.get()), exponent.get(), middle);
  return fmpz_get_d(exponent.get()) + std::log2(std::abs(fraction.estimate()));
}

Ball Ball::midpoint() const {
  Ball result = zero(bits_);
  arb_get_mid_arb(result.get(), get());
  return result;
}

std::string Ball::str() const {
  char* text = arb_get_str(get(), 30, 0);
  std::string result = text;
  flint_free(text);
  return result;
}

Ball& Ball::widen(const Ball& error) {
  arb_add_error(get(), error.get());
  return *this;
}

Precision Ball::join(const Ball& other) {
  bits_ = std::max(bits_, other.bits_);
  return bits_ > 0 ? bits_ : ARF_PREC_EXACT;
}

Ball& Ball::add_product(const Ball& a, const Ball& b) {
  join(a);
  arb_addmul(get(), a.get(), b.get(), join(b));
  return *this;
}

Ball& Ball::operator+=(const Ball& other) {
  arb_add(get(), get(), other.get(), join(other));
  return *this;
}

Ball& Ball::operator-=(const Ball& other) {
  arb_sub(get(), get(), other.get(), join(other));
  return *this;
}

Ball& Ball::operator*=(const Ball& other) {
  arb_mul(get(), get(), other.get(), join(other));
  return *this;
}

Ball& Ball::operator/=(const Ball& other) {
  join(other);
  arb_div(get(), get(), other.get(), required(bits_));
  return *this;
}

Ball Ball::operator-() const {
  Ball result = zero(bits_);
  arb_neg(result.get(), get());
  return result;
}

Ball exp(const Ball& x) { return apply(arb_exp, x); }
Ball expm1(const Ball& x) { return apply(arb_expm1, x); }
Ball log(const Ball& x) { return apply(arb_log, x); }
Ball log1p(const Ball& x) { return apply(arb_log1p, x); }
Ball sqrt(const Ball& x) { return apply(arb_sqrt, x); }
Ball log_gamma(const Ball& x) { return apply(arb_lgamma, x); }
Ball digamma(const Ball& x) { return apply(arb_digamma, x); }

Ball pow(const Ball& base, Count exponent) {
  Ball result = Ball::zero(required(base.precision()));
  arb_pow_fmpz(result.get(), base.get(), Integer(exponent).get(), result.precision());
  return result;
}

Ball pow(const Ball& base, const Ball& exponent) {
  Ball result = Ball::zero(required(std::max(base.precision(), exponent.precision())));
  arb_pow(result.get(), base.get(), exponent.get(), result.precision());
  return result;
}

Ball rising(const Ball& a, Count k) {
  const Precision bits = required(a.precision());
  if (k > 50 + bits / 2 && a.is_positive()) {
    // The log-gammas are below 2^100 within the limits, and their difference loses that much.
    const auto size = static_cast<Precision>(std::log2(a.estimate() + static_cast<double>(k)));
    const Ball wide = a.midpoint().with_precision(bits + std::min(size, Precision{100}) + 10);
    // The slope of the logarithm is at most k/a. The log-gammas' own slopes would not cancel.
    Ball logarithm = log_gamma(wide + k) - log_gamma(wide);
    return exp(logarithm.widen((a - wide) * k / a)).with_precision(bits);
  }
  // The plain arb_hypgeom_rising_ui gives NaN at negative integers.
  Ball result = Ball::zero(bits);
  arb_hypgeom_rising_ui_rec(result.get(), a.get(), k, bits);
  return result;
}

Ball exactly(double value, Precision bits) {
  Ball result = Ball::zero(bits);
  arb_set_d(result.get(), value);
  return result;
}

Ball rounded(const Ball& x, Precision bits) {
  Ball result = Ball::zero(bits);
  arb_set_round(result.get(), x.get(), bits);
  return result;
}

Ball abs(const Ball& x) {
  Ball result = x;
  arb_abs(result.get(), result.get());
  return result;
}

Ball ldexp(const Ball& x, long exponent) {
  Ball result = x;
  arb_mul_2exp_si(result.get(), result.get(), exponent);
  return result;
}

Ball hull(const Ball& a, const Ball& b) {
  Ball result = Ball::zero(required(std::max(a.precision(), b.precision())));
  arb_union(result.get(), a.get(), b.get(), result.precision());
  return result;
}

}  // namespace kingman
