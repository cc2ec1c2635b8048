#pragma once

#include <functional>

#include "kingman/transition/diffusion.hpp"
#include "kingman/transition/jacobi.hpp"

namespace kingman {

/// The bits that one unit of effort allows for cancellation, beside those asked for.
inline constexpr Precision kExpansionGuard = 24;

/// About how many bits the bound on the polynomials adds to the `target` that E_i must fall by. It
/// is large where θ is and θt is not. Only speed depends on it.
double bound_overhead(const Diffusion& diffusion, Precision target);

/// Two types at t > 0, by the expansion in Jacobi polynomials; docs/transition.md has the bounds.
/// It is short in the bulk and for large t, where it keeps a rational limit exact, but cancels in
/// the far tails. It returns nothing where its `effort` (1, 2, …) does not give `bits`.
class Expansion {
 public:
  Expansion(const Diffusion& diffusion, Precision bits, long effort);

  /// The density at 0 < x < 1, or at x = 0 if the first rate is 0 or 1.
  std::optional<Enclosure> density(const Rational& x);
  /// P[X ≤ x and X < 1], for 0 ≤ x ≤ 1. At x = 0 the first rate must be 0, at x = 1 the second.
  std::optional<Enclosure> cdf(const Rational& x);

 private:
  /// What does not depend on x. R_i = P_i^(b-1,a-1) has the squared norm h_i.
  struct Term {
    Ball weight;               ///< E_i/h_i
    Ball decay;                ///< E_(i+1)/E_i
    Ball coefficient;          ///< E_i R_i(p)/h_i
    std::optional<Ball> rest;  ///< a bound on the terms from i on
  };

  Term& term(Count i);
  const Ball& bound_from(Count i);
  Jacobi polynomials(const Rational& x) const;
  Jacobi derivatives(const Rational& x) const;
  /// Σ_i E_i R_i(p) Y_i / h_i, where `next_factor` gives each Y_i in turn, and |Y_i| ≤ (i+2θ) M_i.
  Ball sum(const std::function<Ball(Count)>& next_factor);
  /// The limit for large t plus the rest, if that is tight.
  std::optional<Enclosure> combine(const Enclosure& limit, const Ball& rest) const;

  Rational a_, b_, theta_, p_;
  Count first_;
  Count exact_degree_;
  Precision bits_;
  Precision target_;  // the accuracy of the sum and of the limit, which may cancel
  double expected_terms_;
  Precision working_;
  Ball step_;          // exp(-t)
  Ball inverse_beta_;  // 1/B(a,b)
  Jacobi at_start_;
  std::vector<Term> terms_;
};

}  // namespace kingman
