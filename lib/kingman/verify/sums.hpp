#pragma once
// The sums, conditional laws and lists that the identities are written in.

#include "kingman/number/exp_sum.hpp"
#include "kingman/number/field.hpp"
#include "kingman/urn/enumerated.hpp"
#include "kingman/urn/product.hpp"
#include "kingman/verify/walk.hpp"

namespace kingman::verify {

template <class F>
ExpRatio<F> operator+(const ExpRatio<F>& a, const ExpRatio<F>& b) {
  if (a.numerator.is_zero()) return b;
  if (b.numerator.is_zero()) return a;
  if (a.denominator == b.denominator) return {a.numerator + b.numerator, a.denominator};
  return {a.numerator * b.denominator + b.numerator * a.denominator, a.denominator * b.denominator};
}

template <class F>
ExpRatio<F> operator*(const ExpRatio<F>& a, const std::type_identity_t<F>& factor) {
  return {a.numerator * factor, a.denominator};
}

/// A conditional probability times that of its condition, which cancels if all is well.
template <class F>
ExpRatio<F> operator*(const ExpRatio<F>& a, const ExpSum<F>& factor) {
  if (a.denominator == factor) return {a.numerator};
  return {a.numerator * factor, a.denominator};
}

/// Σ term(k) over first..last. Neighbouring terms share most factors, so adding by halves keeps the
/// polynomials small for longest.
template <class Term>
std::invoke_result_t<Term, Count> sum(Count first, Count last, const Term& term) {
  if (last < first) return {};
  if (last == first) return term(first);
  const Count middle = first + (last - first) / 2;
  return sum(first, middle, term) + sum(middle + 1, last, term);
}

/// Σ x_[order] law(x) over 0..last.
template <class Law>
auto factorial_moment(Count order, Count last, const Law& law) {
  return sum(order, last, [&](Count x) { return law(x) * falling(Rational(x), order); });
}

/// The part of a model's law on which a condition holds.
template <class Law, class Condition>
Law where(const Law& law, Condition holds) {
  Law part;
  for (const auto& entry : law) {
    if (holds(entry.first)) part.insert(part.end(), entry);
  }
  return part;
}

template <class F>
F quotient(const F& a, const F& b) {
  return a / b;
}

template <class F>
ExpRatio<F> quotient(ExpSum<F> a, ExpSum<F> b) {
  return {std::move(a), std::move(b)};
}

using model::expectation;

template <class Law>
auto probability(const Law& part) {
  return expectation(part, [](const auto& /*outcome*/) { return true; });
}

/// The mean of value(outcome), or the chance that it holds, given that part of a law.
template <class Law, class Value>
auto mean_given(const Law& part, Value value) {
  return quotient(expectation(part, value), probability(part));
}

/// The ways to write `total` as that many ordered parts, each at least `least`.
std::vector<Counts> compositions(Count total, Count parts, Count least);
/// The ways to write it as positive parts, largest first.
std::vector<Counts> partitions(Count total);

}  // namespace kingman::verify
