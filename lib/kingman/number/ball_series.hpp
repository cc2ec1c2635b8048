#pragma once

#include <span>

#include "kingman/number/complex_ball.hpp"

#include KINGMAN_ARB_HEADER(arb_poly.h)

namespace kingman {

/// The first terms of a power series, with balls as coefficients and a working precision.
/// The operands of an operation must have the same length.
class BallSeries {
 public:
  /// The series that starts with these coefficients, and goes on with zeros.
  BallSeries(std::initializer_list<Ball> start, Count length, Precision bits);
  /// A polynomial.
  BallSeries(std::span<const Ball> coefficients, Precision bits);
  BallSeries(BallSeries&& other) noexcept : BallSeries({}, other.length_, other.bits_) {
    arb_poly_swap(&terms_, &other.terms_);
  }
  BallSeries& operator=(BallSeries&& other) = delete;
  ~BallSeries() { arb_poly_clear(&terms_); }

  Ball operator[](Count power) const;
  /// The sum of the terms, at the precision of x.
  Ball operator()(const Ball& x) const;
  /// The same. It needs √length guard bits, as a chain of that many products does.
  ComplexBall operator()(const ComplexBall& z) const;

  friend BallSeries operator-(BallSeries a, const BallSeries& b);
  friend BallSeries operator*(BallSeries a, const BallSeries& b);
  friend BallSeries log_gamma(BallSeries a);
  /// exp(a - a[0]), which starts with exactly 1.
  friend BallSeries relative_exp(BallSeries a);
  /// a(a+1)…(a+k-1), for k ≥ 0.
  friend BallSeries rising(BallSeries a, Count k);

 private:
  arb_poly_struct terms_;
  Count length_;
  Precision bits_;
};

}  // namespace kingman
