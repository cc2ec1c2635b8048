#pragma once

#include "kingman/ancestry/sequence.hpp"
#include "kingman/lineages/lineage_law.hpp"

namespace kingman {

/// The sample that a quantity is about, and how far back its ancestry is followed.
struct Ancestry {
  Count m;
  Real theta;
  Rational t;

  LineageLaw lineages() const { return {m, theta, t}; }
  Ancestry of_size(Count size) const { return {size, theta, t}; }
  /// How many of the kernel's values to ask for at a time: a few standard deviations.
  Count block() const;
};

/// A positive function of θ and an outcome x.
struct Factor {
  std::function<Ball(const Ball& theta, Count x)> value;
  std::function<Ball(const Ball& theta, Count x)> ratio;  ///< its value at x + 1 over that at x
};

/// The law's probabilities times the factor, on a range within the support.
std::vector<Ball> scaled_probabilities(const LineageLaw& law, const Real& theta,
                                       const Factor& factor, Range xs, Precision bits);

/// L_m(r) = P_m(r) / [C(m,r) (θ+r)_(m-r)] = Σ_n d_n n_[r] / (θ+n)_(m), for finite m. It is
/// log-concave in r, and the only way in which t enters a finite mixture.
Sequence lineage_weights(const Ancestry& ancestry, Precision bits);

/// The same sum over n, one r at a time and past m too. Needs m > 0 and t > 0.
Sequence continued_lineage_weights(const Ancestry& ancestry, Precision bits);

/// d_n n! / (θ+n)_(m), for t > 0. It is log-concave in n.
Sequence population_weights(const Ancestry& ancestry, Precision bits);

}  // namespace kingman
