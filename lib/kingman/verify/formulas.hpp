#pragma once
// The identities call the exact formulas through this table, so that a test can hand them wrong
// ones.

#include <functional>

#include "kingman/ancestry/posterior_exact.hpp"
#include "kingman/lineages/lineage_time.hpp"
#include "kingman/urn/appendix.hpp"

// clang-format off
/// The functions of namespace formula: TEMPLATE for those over a field, PLAIN for those free of θ.
#define KINGMAN_VERIFIED_FORMULAS(TEMPLATE, PLAIN)                                                \
  TEMPLATE(death_rate) TEMPLATE(population_coefficient) TEMPLATE(lineages_coefficient)            \
  TEMPLATE(lineages) TEMPLATE(lineages_cdf) TEMPLATE(lineages_factorial_moment)                   \
  TEMPLATE(inner_sum) TEMPLATE(inner_sum_closed) TEMPLATE(lineages_from_inner_sums)               \
  TEMPLATE(atoms) TEMPLATE(atom_families) TEMPLATE(atom_families_factorial_moment)                \
  TEMPLATE(atoms_predictive) TEMPLATE(atoms_rediscovered) TEMPLATE(families_given_lineages)       \
  TEMPLATE(families_given_lineages_factorial_moment) TEMPLATE(ewens_partition) TEMPLATE(ewens)    \
  TEMPLATE(distinct_alleles) TEMPLATE(families) TEMPLATE(families_factorial_moment)               \
  TEMPLATE(given_singletons) TEMPLATE(singleton_families) TEMPLATE(lineages_in_subsample)         \
  TEMPLATE(lineages_predictive) TEMPLATE(families_rediscovered) TEMPLATE(singletons_rediscovered) \
  TEMPLATE(discovery) TEMPLATE(rediscovery) TEMPLATE(singleton_rediscovery)                       \
  TEMPLATE(families_rediscovered_given_lineages) TEMPLATE(rediscovery_given_lineages)             \
  TEMPLATE(transition_moment) TEMPLATE(ancestral_alleles) TEMPLATE(ancestral_alleles_l)           \
  TEMPLATE(allele_older) TEMPLATE(posterior_families) TEMPLATE(new_lineages)                      \
  TEMPLATE(posterior_rediscovered) TEMPLATE(sample_counts) TEMPLATE(unseen_factorial_moment)      \
  TEMPLATE(atoms_factorial_moment_from_unseen) TEMPLATE(other_draws)                              \
  TEMPLATE(atoms_factorial_moment) TEMPLATE(atoms_from_moments)                                   \
  TEMPLATE(atom_families_from_moments) TEMPLATE(second_counts) TEMPLATE(second_totals_from_sums)  \
  TEMPLATE(second_totals) TEMPLATE(second_draws) TEMPLATE(atoms_predictive_factorial_moment)      \
  TEMPLATE(atoms_predictive_from_moments) TEMPLATE(atoms_rediscovered_factorial_moment)           \
  TEMPLATE(atom_discovery) TEMPLATE(atom_rediscovery) TEMPLATE(other_draws_factorial_moment)      \
  TEMPLATE(distinct_alleles_factorial_moment) TEMPLATE(lineage_time_moment)                       \
  PLAIN(telescoped_lineage_time_mean)                                                             \
  PLAIN(unseen_moment_given_totals) PLAIN(atoms_absent) PLAIN(families_moment_given_totals)       \
  PLAIN(atoms_have_count) PLAIN(atom_arrangements) PLAIN(other_arrangements)                      \
  PLAIN(fresh_arrangements) PLAIN(chosen_atom_counts) PLAIN(atom_arrangements_sum)                \
  PLAIN(other_arrangements_sum) PLAIN(fresh_arrangements_sum) PLAIN(second_counts_given_totals)   \
  PLAIN(unseen_factorial_moment_given_totals) PLAIN(missed_factorial_moment_given_totals)
// clang-format on

namespace kingman::verify {

using formula::Reading;

template <class F>
struct Formulas {
  /// The functions that `eval --exact` calls, and the closed forms of what `infer` computes.
  static const Formulas& shipped();

// NOLINTBEGIN(bugprone-macro-parentheses)
#define KINGMAN_TEMPLATE(name) std::function<decltype(formula::name<F>)> name;
#define KINGMAN_PLAIN(name) std::function<decltype(formula::name)> name;
  // NOLINTEND(bugprone-macro-parentheses)
  KINGMAN_VERIFIED_FORMULAS(KINGMAN_TEMPLATE, KINGMAN_PLAIN)
#undef KINGMAN_TEMPLATE
#undef KINGMAN_PLAIN
};

}  // namespace kingman::verify
