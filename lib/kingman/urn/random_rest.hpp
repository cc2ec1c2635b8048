#pragma once

#include "kingman/number/ball_series.hpp"
#include "kingman/urn/urn.hpp"

namespace kingman {

/// An urn whose other weight is greater by j with the chance p_j. The series of its outcomes gain
/// the factor Ψ(G) = Σ_j p_j G^j w(T,m)/w(T+j,m), where T is the urn's total and m its draws.
class RandomRest {
 public:
  /// The chances p_0, p_1, … must be exact and not negative, and not all 0.
  RandomRest(const Urn& urn, std::span<const Ball> chances, Precision bits);

  /// Ψ, whose coefficients are at least 0.
  const BallSeries& factor() const { return factor_; }
  /// The bits that Ψ loses at a complex point.
  Precision guard_bits() const;

  /// Estimates for the law of j under the terms of Ψ(g).
  struct Tilted {
    double mean = 0;
    double variance = 0;
  };
  Tilted tilted(double log_g) const;

 private:
  BallSeries factor_;
  std::vector<double> logs_;  ///< of the coefficients
};

}  // namespace kingman
