#pragma once
// What the comparisons with the models share with the errata. Each check uses the reading of `c`.
// Outcomes run downwards, so that a counterexample is not about the outcome 0 if it need not be.

#include "kingman/verify/identity.hpp"
#include "kingman/verify/sums.hpp"

namespace kingman::verify {

/// The enumerated urns have up to this many atoms, and the models this many genes in the second
/// sample.
inline constexpr Count kModelAtoms = 3;
inline constexpr Count kModelExtra = 3;

/// A law split by the sizes of the first sample's families, smallest first.
template <class Law>
std::map<Counts, Law> by_ancestral_partition(const Law& law) {
  std::map<Counts, Law> parts;
  for (const auto& entry : law) {
    Counts sizes;
    for (const model::Block block : entry.first.blocks) {
      if (block.first > 0) sizes.push_back(block.first);
    }
    parts[sizes].insert(entry);
  }
  return parts;
}

/// Calls check(counts) for the allele counts that m genes can have.
template <class F, class Body>
void for_counts(Cases<F>& c, Count m, Body check) {
  for (const Counts& counts : partitions(m)) {
    if (c.theta.is_zero() && counts.size() > 1) continue;
    c.note("counts", counts);
    check(counts);
  }
}

/// (A.10).
template <class F>
void check_families_moment_given_totals(Cases<F>& c, Count m);
/// (2.14), given at least `fewest` atoms that were drawn l times.
template <class F>
void check_atoms_rediscovered(Cases<F>& c, Count m, Count fewest);
/// (A.14) and (A.16).
template <class F>
void check_second_counts(Cases<F>& c, Count m);
template <class F>
void check_second_totals_from_sums(Cases<F>& c, Count m);

}  // namespace kingman::verify
