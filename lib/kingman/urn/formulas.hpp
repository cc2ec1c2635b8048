#pragma once
// The closed forms without a time in them, for F = Rational or RationalFunction, and Ewens's for
// Ball too.
//
// The urn starts with n atoms of weight 1 and weight θ for new types; each draw adds 1 to the
// weight of its type. It needs θ + n > 0 or no draws. `extra` is the paper's m'. An outcome off
// the support gives 0; what is conditioned on must be possible (see urn/support.hpp).

#include <vector>

#include "kingman/number/field.hpp"

namespace kingman::formula {

/// A formula with an erratum takes this, and can be evaluated as the preprint has it.
enum class Reading { corrected, printed };

/// (total - weight)_(draws) / total_(draws): the chance that the draws all miss some types of that
/// weight. It multiplies min(weight, draws) factors.
template <class F>
F all_miss(const F& total, Count weight, Count draws);

/// (2.6) P[R_{n,m} = x]: m draws show x of the n atoms.
template <class F>
F atoms(Count n, Count m, Count x, const F& theta);

/// (A.12) E[(R_{l,n,m})_[order]], for l ≥ 0.
template <class F>
F atom_families_factorial_moment(Count l, Count n, Count m, Count order, const F& theta);

/// (2.9) P[R_{l,n,m} = x]: x atoms are drawn exactly l ≥ 0 times.
template <class F>
F atom_families(Count l, Count n, Count m, Count x, const F& theta);

/// (2.13) P[R_{n,m+m'} = x | R_{n,m} = y].
template <class F>
F atoms_predictive(Count n, Count m, Count extra, Count y, Count x, const F& theta);

/// (2.14) H(x; y, l, n, m, m'): of y atoms drawn l times each, m' more draws show x again.
/// As printed, the sum starts at i = 1.
template <class F>
F atoms_rediscovered(Count l, Count n, Count m, Count extra, Count y, Count x, const F& theta,
                     Reading reading = Reading::corrected);

/// (N1) W(y|r) = P[D_{l,m} = y | D_m = r], for l ≥ 1 and r ≤ m.
template <class F>
F families_given_lineages(Count l, Count m, Count r, Count y, const F& theta);

/// E[(D_{l,m})_[order] | D_m = r].
template <class F>
F families_given_lineages_factorial_moment(Count l, Count m, Count r, Count order, const F& theta);

/// P[K_m = 1] = (m-1)!/(θ+1)_(m-1), for m ≥ 1. A whole θ below m leaves θ factors.
template <class F>
F one_allele(Count m, const F& theta);

/// (3.1) The probability of one set partition with blocks of these sizes, each ≥ 1.
template <class F>
F ewens_partition(const std::vector<Count>& counts, const F& theta);

/// Ewens's formula: the probability of the frequency spectrum of these counts.
template <class F>
F ewens(const std::vector<Count>& counts, const F& theta);

/// P[K_m = k].
template <class F>
F distinct_alleles(Count m, Count k, const F& theta);

/// E[(K_m)_[order]].
template <class F>
F distinct_alleles_factorial_moment(Count m, Count order, const F& theta);

}  // namespace kingman::formula
