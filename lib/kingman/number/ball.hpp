#pragma once

#include "kingman/number/rational.hpp"

namespace kingman {

/// An interval, as midpoint and radius, that contains a real number.
///
/// A ball carries its working precision, and an operation works at the higher of its operands'.
/// A ball made from an integer has none, so it is exact and cannot be divided by another such.
/// Dividing by a ball that contains 0 gives one that is not finite, which means "retry".
class Ball {
 public:
  Ball() { arb_init(&value_); }
  template <std::signed_integral T>
  Ball(T value) : Ball() {
    arb_set_si(&value_, value);
  }
  Ball(const Integer& value) : Ball() { arb_set_fmpz(&value_, value.get()); }
  Ball(const Rational& value, Precision bits);
  Ball(const Ball& other) : Ball() {
    arb_set(&value_, other.get());
    bits_ = other.bits_;
  }
  Ball(Ball&& other) noexcept : value_(other.value_), bits_(other.bits_) {
    arb_init(&other.value_);
  }
  Ball& operator=(Ball other) noexcept {
    std::swap(value_, other.value_);
    bits_ = other.bits_;
    return *this;
  }
  ~Ball() { arb_clear(&value_); }

  /// Zero with a working precision: the target of a call to Arb, or the start of a sum.
  static Ball zero(Precision bits) {
    Ball result;
    result.bits_ = bits;
    return result;
  }
  /// The whole real line.
  static Ball unknown(Precision bits);

  arb_struct* get() { return &value_; }
  const arb_struct* get() const { return &value_; }
  Precision precision() const { return bits_; }
  /// The same interval with another working precision.
  Ball with_precision(Precision bits) const;

  bool is_finite() const { return arb_is_finite(get()) != 0; }
  /// These four hold for every point of the ball, so false may mean unknown.
  bool is_zero() const { return arb_is_zero(get()) != 0; }
  bool is_positive() const { return arb_is_positive(get()) != 0; }
  bool is_negative() const { return arb_is_negative(get()) != 0; }
  bool is_below(const Ball& other) const { return arb_lt(get(), other.get()) != 0; }
  bool contains(const Rational& value) const { return arb_contains_fmpq(get(), value.get()) != 0; }
  bool overlaps(const Ball& other) const { return arb_overlaps(get(), other.get()) != 0; }
  /// About -log2(radius / |midpoint|).
  Precision accuracy() const { return arb_rel_accuracy_bits(get()); }
  /// Whether |this| ≤ 2^-bits |other| for the largest points of both: a test for when to stop.
  bool is_negligible_beside(const Ball& other, Precision bits) const;

  /// The midpoint and the logarithm of its size, for estimates only.
  double estimate() const { return arf_get_d(arb_midref(get()), ARF_RND_NEAR); }
  double log2_estimate() const;
  Ball midpoint() const;
  /// "[midpoint +/- radius]", for tests. It is not correctly rounded.
  std::string str() const;

  /// Widens the radius by the largest absolute value in `error`.
  Ball& widen(const Ball& error);
  /// Adds a·b.
  Ball& add_product(const Ball& a, const Ball& b);

  Ball& operator+=(const Ball& other);
  Ball& operator-=(const Ball& other);
  Ball& operator*=(const Ball& other);
  Ball& operator/=(const Ball& other);
  Ball operator-() const;
  friend Ball operator+(Ball a, const Ball& b) { return std::move(a += b); }
  friend Ball operator-(Ball a, const Ball& b) { return std::move(a -= b); }
  friend Ball operator*(Ball a, const Ball& b) { return std::move(a *= b); }
  friend Ball operator/(Ball a, const Ball& b) { return std::move(a /= b); }

 private:
  /// Adopts the higher precision, and returns the one to give to Arb.
  Precision join(const Ball& other);

  arb_struct value_;
  Precision bits_ = 0;
};

/// A fraction in the number type of `like`, and for a ball at its precision.
inline Ball lift(const Rational& value, const Ball& like) { return {value, like.precision()}; }

/// A double, with this working precision.
Ball exactly(double value, Precision bits);
/// x rounded to this working precision.
Ball rounded(const Ball& x, Precision bits);

// These work at the argument's precision, which it must have.
Ball exp(const Ball& x);
Ball expm1(const Ball& x);
Ball log(const Ball& x);
Ball log1p(const Ball& x);
Ball sqrt(const Ball& x);
Ball log_gamma(const Ball& x);
Ball digamma(const Ball& x);
Ball pow(const Ball& base, Count exponent);
Ball pow(const Ball& base, const Ball& exponent);
/// a(a+1)…(a+k-1), for k ≥ 0. For a > 0 the cost does not grow with k.
Ball rising(const Ball& a, Count k);

Ball abs(const Ball& x);
/// x·2^exponent, exactly.
Ball ldexp(const Ball& x, long exponent);
/// A ball that contains both.
Ball hull(const Ball& a, const Ball& b);

}  // namespace kingman
