#pragma once
// Which outcomes have positive probability. `mutation` says whether θ > 0: at θ = 0 some supports
// shrink and some have holes. A range runs from the least such outcome to the greatest.

#include "kingman/number/count.hpp"

namespace kingman::formula {

/// The most of n atoms that m draws can show l times each.
inline Count most_families(Count l, Count n, Count m) { return l == 0 ? n : std::min(n, m / l); }

/// Whether the urn can make m draws.
bool urn_is_defined(Count n, Count m, bool mutation);

/// Of R_{n,m}, without holes.
Range atoms_support(Count n, Count m, bool mutation);

/// Of R_{l,n,m}, for l ≥ 0.
bool atom_families_possible(Count l, Count n, Count m, Count x, bool mutation);
Range atom_families_support(Count l, Count n, Count m, bool mutation);

/// Of (2.13), without holes.
Range atoms_predictive_support(Count n, Count m, Count extra, Count y, bool mutation);

/// Of D_{l,m} given D_m = r. Nothing is possible if D_m cannot be r.
bool families_given_lineages_possible(Count l, Count m, Count r, Count y, bool mutation);

/// Of D_{l,m}(t) for t > 0. At t = 0 it is that given D_m = m.
bool families_possible(Count l, Count m, Count y, bool mutation);
Range families_support(Count l, Count m, bool mutation);

/// Of K_m, without holes.
Range distinct_alleles_support(Count m, bool mutation);

}  // namespace kingman::formula
