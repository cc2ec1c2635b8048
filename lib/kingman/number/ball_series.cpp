#include "kingman/number/ball_series.hpp"

namespace kingman {

BallSeries::BallSeries(std::initializer_list<Ball> start, Count length, Precision bits)
    : length_(length), bits_(bits) {
  arb_poly_init(&terms_);
  Count power = 0;
  for (const Ball& value : start) arb_poly_set_coeff_arb(&terms_, power++, value.get());
}

BallSeries::BallSeries(std::span<const Ball> coefficients, Precision bits)
    : BallSeries({}, std::ssize(coefficients), bits) {
  for (Count power = length_ - 1; power >= 0; --power) {
    arb_poly_set_coeff_arb(&terms_, power, coefficients[power].get());
  }
}

Ball BallSeries::operator[](Count power) const {
  Ball value = Ball::zero(bits_);
  arb_poly_get_coeff_arb(value.get(), &terms_, power);
  return value;
}

Ball BallSeries::operator()(const Ball& x) const {
  Ball sum = Ball::zero(x.precision());
  arb_poly_evaluate_rectangular(sum.get(), &terms_, x.get(), x.precision());
  return sum;
}

ComplexBall BallSeries::operator()(const ComplexBall& z) const {
  ComplexBall sum = Ball::zero(z.precision());
  arb_poly_evaluate_acb_rectangular(sum.get(), &terms_, z.get(), z.precision());
  return sum;
}

BallSeries operator-(BallSeries a, const BallSeries& b) {
  arb_poly_sub(&a.terms_, &a.terms_, &b.terms_, a.bits_);
  return a;
}

BallSeries operator*(BallSeries a, const BallSeries& b) {
  arb_poly_mullow(&a.terms_, &a.terms_, &b.terms_, a.length_, a.bits_);
  return a;
}

BallSeries log_gamma(BallSeries a) {
  arb_poly_lgamma_series(&a.terms_, &a.terms_, a.length_, a.bits_);
  return a;
}

BallSeries relative_exp(BallSeries a) {
  arb_poly_set_coeff_si(&a.terms_, 0, 0);
  arb_poly_exp_series(&a.terms_, &a.terms_, a.length_, a.bits_);
  return a;
}

BallSeries rising(BallSeries a, Count k) {
  arb_poly_rising_ui_series(&a.terms_, &a.terms_, k, a.length_, a.bits_);
  return a;
}

}  // namespace kingman
