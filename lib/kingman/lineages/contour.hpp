#pragma once
// The inverse Laplace transform by the trapezoid rule; docs/numerics.md proves the bounds.
//
// With f(s) = exp(st) G(s) and w(z) = f(σ+z)/f(σ), the probability is
//   |f(σ)| (h/π) [1/2 + Σ_{k=1..K} Re w(ikh) + error].

#include <span>

#include "kingman/lineages/plan.hpp"

namespace kingman {

Ball pi(Precision bits);

/// The values of w that bound the error for every state of a contour.
struct ContourEdges {
  Ball left;         ///< w(-δ) at the first state
  Ball right;        ///< w(δ) at the last state
  Ball before_last;  ///< |w(i(K-1)h)| at the last state
  Ball last;         ///< |w(iKh)| at the last state
};

/// A ball whose largest point bounds the error in the bracket above: aliasing and truncation.
Ball quadrature_error(const Chain& chain, const Contour& contour, const ContourEdges& edges);

/// The probabilities of the contour's states, in ball arithmetic.
void integrate_contour(const Chain& chain, const Contour& contour, Precision bits,
                       std::span<Ball> values);

/// Whether the nodes of a contour at x cost less as plain products than by log-gammas.
bool prefers_products(const Chain& chain, Count x, Precision bits);

}  // namespace kingman
