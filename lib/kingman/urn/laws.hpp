#pragma once
// The urn's laws by certified methods whose cost for one value does not grow with the sizes.

#include <memory>
#include <span>

#include "kingman/law/discrete_law.hpp"
#include "kingman/urn/urn.hpp"

namespace kingman {

using LawPointer = std::shared_ptr<DiscreteLaw>;

/// (2.6), (2.13): `seen` plus the number of watched types that are drawn, for weight 1.
LawPointer atoms_law(const Urn& urn, Count seen = 0);

/// P[R_{n,m} = x] of (2.6) in balls, for x in its support.
Ball atoms_probability(Count n, Count m, Count x, const Ball& theta);

/// (2.14): the number of watched types that are drawn, for any weight.
LawPointer hit_law(const Urn& urn);

/// Σ_j chances[j] P[x are drawn | the other weight is greater by j], for each x of a range within
/// 0..min(types, draws). The chances must be exact and not negative, and not all 0.
std::vector<Ball> mixed_hit_probabilities(Urn urn, std::span<const Ball> chances, Range xs,
                                          Precision bits);

/// (2.9): the number of watched types that are drawn exactly l times. Needs weight 1 or l = 0.
LawPointer count_law(const Urn& urn, Count l);

/// (A.6): the number of draws that miss all watched types.
LawPointer other_draws_law(const Urn& urn);

/// K_m, the number of distinct alleles among m genes.
LawPointer allele_law(Count m, const Rational& theta);

}  // namespace kingman
