// One sample from the urn, against the urn enumerated draw by draw.

#include "kingman/verify/identities/model_checks.hpp"
#include "kingman/verify/sums.hpp"

namespace kingman::verify {
namespace {

using formula::FirstTotals;
using model::UrnOutcome;

constexpr Sizes kSizes{6, 10};
constexpr Count kHighestOrder = 3;

/// Calls check(totals, part) on each part of the law that has one value of V and of K.
template <class F, class Body>
void given_totals(Cases<F>& c, Count m, Body check) {
  for (const Count n : c.each_urn(kModelAtoms)) {
    for (const Count v : c.each("v", 0, m)) {
      for (const Count k : c.each("k", 0, v)) {
        const auto part = where(c.urn(n, m), [&](const UrnOutcome& o) {
          return sum_of(o.others) == v && std::ssize(o.others) == k;
        });
        if (!part.empty()) check(FirstTotals{n, m, v}, part);
      }
    }
  }
}

bool first_atoms_have(const UrnOutcome& outcome, Count atoms, Count count) {
  return std::count(outcome.atoms.begin(), outcome.atoms.begin() + atoms, count) == atoms;
}

/// The allele counts, largest first, of a sample whose first gene is given. That holds at θ = 0.
Counts alleles_after_one(const UrnOutcome& outcome) {
  Counts counts = outcome.fresh;
  counts.push_back(1 + outcome.others_again[0]);
  std::sort(counts.rbegin(), counts.rend());
  return counts;
}

template <class F>
void ewens_model(Cases<F>& c, Count m) {
  const auto& law = c.urn_after({{}, {1}}, m - 1);
  for (const Count k : c.each("k", 1, m)) {
    c.equal(c.distinct_alleles(m, k, c.theta),
            expectation(law, [&](const UrnOutcome& o) { return std::ssize(o.fresh) + 1 == k; }));
  }
  for (const Counts& counts : partitions(m)) {
    c.note("counts", counts);
    c.equal(c.ewens(counts, c.theta),
            expectation(law, [&](const UrnOutcome& o) { return alleles_after_one(o) == counts; }));
  }
}

}  // namespace

template <class F>
void check_families_moment_given_totals(Cases<F>& c, Count m) {
  given_totals(c, m, [&](FirstTotals first, const auto& part) {
    for (const Count l : c.each("l", 1, m)) {
      for (const Count r : c.each("r", 0, kHighestOrder)) {
        c.equal(
            c.families_moment_given_totals(l, first, r, c.reading),
            mean_given(part, [&](const UrnOutcome& o) { return pow(Rational(o.families(l)), r); }));
      }
    }
  });
}

template void check_families_moment_given_totals(Cases<Rational>&, Count);
template void check_families_moment_given_totals(Cases<RationalFunction>&, Count);

Identities first_sample_identities() {
  return {
      {"atoms-model",
       {"2.5", "2.6"},
       "(2.6) is the law of R_{n,m} in the enumerated urn",
       kSizes,
       [](auto& c, Count m) {
         for (const Count n : c.each_urn(kModelAtoms)) {
           for (const Count x : c.each("x", 0, n + 1)) {
             c.equal(c.atoms(n, m, x, c.theta),
                     expectation(c.urn(n, m), [&](const UrnOutcome& o) { return o.seen() == x; }));
           }
         }
       }},
      {"atom-families-model",
       {"2.9"},
       "(2.9) is the law of R_{l,n,m} in the enumerated urn",
       kSizes,
       [](auto& c, Count m) {
         for (const Count n : c.each_urn(kModelAtoms)) {
           for (const Count l : c.each("l", 0, m + 1)) {
             for (const Count x : c.each("x", 0, n + 1)) {
               c.equal(c.atom_families(l, n, m, x, c.theta),
                       expectation(c.urn(n, m),
                                   [&](const UrnOutcome& o) { return o.families(l) == x; }));
             }
           }
         }
       }},
      {"ewens-model",
       {"3.1"},
       "Ewens's formula and the law of K_m are those of the urn without atoms",
       {8, 12, 1},
       [](auto& c, Count m) { ewens_model(c, m); }},
      {"sample-counts",
       {"A.1", "A.2"},
       "(A.1) is the law of the counts in the enumerated urn, and sums to 1",
       kSizes,
       [](auto& c, Count m) {
         for (const Count n : c.each_urn(kModelAtoms)) {
           c.equal(probability(c.urn(n, m)), 1);
           for (const auto& [outcome, chance] : c.urn(n, m)) {
             c.note("atoms", outcome.atoms);
             c.note("others", outcome.others);
             c.equal(c.sample_counts({outcome.atoms, outcome.others}, c.theta), chance);
           }
         }
       }},
      {"unseen-moments-given-totals",
       {"A.4"},
       "(A.4) is E[(R*)^r | V, K] in the enumerated urn",
       kSizes,
       [](auto& c, Count m) {
         given_totals(c, m, [&](FirstTotals first, const auto& part) {
           for (const Count r : c.each("r", 0, kHighestOrder)) {
             c.equal(c.unseen_moment_given_totals(first, r),
                     mean_given(part, [&](const UrnOutcome& o) {
                       return pow(Rational(o.families(0)), r);
                     }));
           }
         });
       }},
      {"atoms-absent",
       {"A.5"},
       "(A.5) is the chance that x given atoms are absent, given V and K",
       kSizes,
       [](auto& c, Count m) {
         given_totals(c, m, [&](FirstTotals first, const auto& part) {
           for (const Count x : c.each("x", 0, first.n)) {
             c.equal(c.atoms_absent(first, x), mean_given(part, [&](const UrnOutcome& o) {
                       return first_atoms_have(o, x, 0);
                     }));
           }
         });
       }},
      {"other-draws",
       {"A.6"},
       "(A.6) is the law of V in the enumerated urn",
       kSizes,
       [](auto& c, Count m) {
         for (const Count n : c.each_urn(kModelAtoms)) {
           for (const Count v : c.each("v", 0, m)) {
             c.equal(c.other_draws(n, m, v, c.theta),
                     expectation(c.urn(n, m),
                                 [&](const UrnOutcome& o) { return sum_of(o.others) == v; }));
           }
         }
       }},
      {"families-moments-given-totals",
       {"A.10"},
       "The corrected (A.10) is E[(R_l)^r | V, K] in the enumerated urn",
       kSizes,
       [](auto& c, Count m) { check_families_moment_given_totals(c, m); }},
      {"atoms-have-count",
       {"A.11"},
       "(A.11) is the chance that x given atoms all have count l, given V and K",
       kSizes,
       [](auto& c, Count m) {
         given_totals(c, m, [&](FirstTotals first, const auto& part) {
           for (const Count l : c.each("l", 1, m)) {
             for (const Count x : c.each("x", 0, first.n)) {
               c.equal(c.atoms_have_count(l, first, x), mean_given(part, [&](const UrnOutcome& o) {
                         return first_atoms_have(o, x, l);
                       }));
             }
           }
         });
       }},
  };
}

}  // namespace kingman::verify
