#pragma once
// Sums of many terms ≥ 0 of which few matter: the window of those, and a bound on the others.
//
// The bounds rest on log-concavity. P_m(x)·x!·Γ(θ+x) is log-concave in x for every m ≤ ∞, and for
// finite m so is that times (m-x)!; docs/mixtures.md has the proofs.

#include <functional>
#include <optional>
#include <span>

#include "kingman/number/ball.hpp"

namespace kingman {

/// The terms to keep, and a ball whose largest point is at least the sum of all the others.
struct Window {
  Range range;
  Ball omitted;
};

/// A bound on the terms first, first + step, … for step = ±1, if they may be left out.
using RestToOmit = std::function<std::optional<Ball>(Count first, Count step)>;

/// Widens a range around `centre` until the terms beyond each end may be left out.
Window window_around(Range support, Count centre, const RestToOmit& rest_to_omit);

struct Mixture {
  using Term = std::function<Ball(Count)>;

  Range support;  ///< not empty; its end may be kInfinite
  /// A term, with a working precision. It is asked for one index at a time: see Sequence.
  Term term;
  /// Given k, a positive log-concave sequence that is at least `term` on the whole support and
  /// close to it near k. Leave it empty if the terms themselves are positive and log-concave.
  std::function<Term(Count k)> majorant = nullptr;

  /// About the term k, and at least it, without the cost of computing it.
  Ball ceiling(Count k) const { return majorant ? majorant(k)(k) : term(k); }
  /// The index of about the largest term, found in a number of steps logarithmic in its distance
  /// from `guess`. Only speed depends on either.
  Count peak(Count guess) const;
  /// A bound on the terms first, first + step, … to the end of the support, for step = ±1. It is
  /// not finite where the terms still rise.
  Ball bound_from(Count first, Count step) const;
  /// A range around `centre` that omits at most about `tolerance`.
  Window window(Count centre, const Ball& tolerance) const;
  /// The sum of all terms, omitting at most about 2^-bits of it.
  Ball sum(Count guess, Precision bits) const { return sum_around(peak(guess), bits); }
  /// The same, for a peak that is known.
  Ball sum_around(Count centre, Precision bits) const;
  /// The terms of a smaller support, which must not be empty.
  Mixture within(Range range) const { return {support.intersect(range), term, majorant}; }
  /// Each term times a positive log-concave factor.
  Mixture times(const Term& factor) const;
};

/// Replaces weights ≥ 0 by their midpoints, and returns the factor near 1 that corrects any
/// positive combination of them. So a sum that cancels on the way needs no better weights.
Ball freeze(std::span<Ball> weights, Precision bits);

}  // namespace kingman
