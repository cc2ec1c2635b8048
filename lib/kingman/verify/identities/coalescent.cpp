// The formulas in t against the coalescent, solved from its generator: with no data, and given the
// first sample's allele counts.

#include "kingman/verify/identities/model_checks.hpp"
#include "kingman/verify/sums.hpp"

namespace kingman::verify {
namespace {

using model::Allele;
using model::AllelicAncestry;
using model::Ancestry;

constexpr Sizes kOneSample{10, 16, 1};
constexpr Sizes kTwoSamples{5, 9, 1};
constexpr Sizes kGivenCounts{6, 8, 1};
constexpr Sizes kGivenCountsTwoSamples{4, 6, 1};

/// Calls check(extra, l, r, y, part) on each part of the law that has one ancestral partition.
template <class F, class Body>
void given_partition(Cases<F>& c, Count m, Count most_extra, Body check) {
  for (const Count extra : c.each("extra", 1, most_extra)) {
    for (const auto& [sizes, part] : by_ancestral_partition(c.coalescent(m, extra))) {
      c.note("families", sizes);
      for (const Count l : c.each("l", 1, m)) {
        check(extra, l, std::ssize(sizes), std::count(sizes.begin(), sizes.end(), l), part);
      }
    }
  }
}

/// That law(x), over 0..last, is the law of value(outcome) in the model, and sums to 1.
template <class F, class Model, class Law, class Value>
void same_law(Cases<F>& c, const Model& model, Count last, Law law, Value value) {
  ExpSum<F> total;
  for (const Count x : c.each("x", 0, last)) {
    const ExpSum<F> chance = law(x);
    c.equal(chance, expectation(model, [&](const auto& outcome) { return value(outcome) == x; }));
    total += chance;
  }
  c.equal(total, 1);
}

template <class Holds>
Count count_alleles(const AllelicAncestry& outcome, Holds holds) {
  return std::count_if(outcome.alleles.begin(), outcome.alleles.end(), holds);
}

template <class F>
void lineages_predictive_model(Cases<F>& c, Count m) {
  for (const Count extra : c.each("extra", 1, kModelExtra)) {
    for (const auto& [sizes, part] : by_ancestral_partition(c.coalescent(m, extra))) {
      c.note("families", sizes);
      for (const Count x : c.each("x", 0, m + extra)) {
        c.equal(c.lineages_predictive(m, extra, std::ssize(sizes), x, c.theta),
                mean_given(part, [&](const Ancestry& a) { return a.lineages_of_both() == x; }));
      }
    }
  }
}

template <class F>
void families_rediscovered_model(Cases<F>& c, Count m) {
  for (const Count extra : c.each("extra", 1, kModelExtra)) {
    for (const Count l : c.each("l", 1, m)) {
      for (const Count y : c.each("y", 0, m / l)) {
        const auto part =
            where(c.coalescent(m, extra), [&](const Ancestry& a) { return a.families(l) == y; });
        if (part.empty()) continue;
        for (const Count x : c.each("x", 0, y)) {
          c.equal(c.families_rediscovered(l, m, extra, y, x, c.theta),
                  mean_given(part, [&](const Ancestry& a) { return a.rediscovered(l) == x; }));
        }
      }
    }
  }
}

template <class F>
void families_given_lineages_model(Cases<F>& c, Count m) {
  for (const Count r : c.each("r", 0, m)) {
    const auto part = where(c.coalescent(m), [&](const Ancestry& a) { return a.lineages() == r; });
    if (part.empty()) continue;
    const ExpSum<F> total = probability(part);
    for (const Count l : c.each("l", 1, m)) {
      for (const Count y : c.each("y", 0, m / l)) {
        c.equal(c.families_given_lineages(l, m, r, y, c.theta) * total,
                expectation(part, [&](const Ancestry& a) { return a.families(l) == y; }));
      }
    }
  }
}

template <class F>
void allele_age_model(Cases<F>& c, Count m) {
  for_counts(c, m, [&](const Counts& counts) {
    for (const Count n : c.each("n", 1, m)) {
      const Count alike = std::count(counts.begin(), counts.end(), n);
      if (alike == 0) continue;
      const auto older = [&](const AllelicAncestry& o) {
        return Rational(count_alleles(o, [&](Allele a) { return a.genes == n && a.lineages > 0; }),
                        alike);
      };
      c.equal(c.allele_older(n, m, c.theta), expectation(c.coalescent_given(counts), older));
    }
  });
}

}  // namespace

Identities coalescent_identities() {
  return {
      {"lineages-model",
       {"2.3"},
       "(2.3) is the law of D_m in the coalescent",
       kOneSample,
       [](auto& c, Count m) {
         same_law(
             c, c.coalescent(m), m, [&](Count x) { return c.lineages(m, x, c.theta); },
             [](const Ancestry& a) { return a.lineages(); });
       }},
      {"families-model",
       {"2.8"},
       "(2.8) is the law of D_{l,m} in the coalescent",
       kOneSample,
       [](auto& c, Count m) {
         for (const Count l : c.each("l", 1, m)) {
           same_law(
               c, c.coalescent(m), m / l, [&](Count x) { return c.families(l, m, x, c.theta); },
               [&](const Ancestry& a) { return a.families(l); });
         }
       }},
      {"lineages-predictive-model",
       {"2.16"},
       "(2.16) is the law of D_{m+m'} in the coalescent, given the first sample's families",
       kTwoSamples,
       [](auto& c, Count m) { lineages_predictive_model(c, m); }},
      {"families-rediscovered-model",
       {"2.18"},
       "The corrected (2.18) is the law of D~ in the coalescent, given D_{l,m}",
       kTwoSamples,
       [](auto& c, Count m) { families_rediscovered_model(c, m); }},
      {"families-given-lineages-model",
       {"N1"},
       "(N1) is the law of D_{l,m} given D_m, at every t",
       kOneSample,
       [](auto& c, Count m) { families_given_lineages_model(c, m); }},
      {"rediscovered-given-lineages-model",
       {"N2"},
       "(N2) is the law of D~ in the coalescent, given the first sample's families",
       kTwoSamples,
       [](auto& c, Count m) {
         given_partition(
             c, m, kModelExtra, [&](Count extra, Count l, Count r, Count y, const auto& part) {
               for (const Count x : c.each("x", 0, y)) {
                 c.equal(
                     c.families_rediscovered_given_lineages(l, m, extra, r, y, x, c.theta),
                     mean_given(part, [&](const Ancestry& a) { return a.rediscovered(l) == x; }));
               }
             });
       }},
      {"rediscovery-given-lineages-model",
       {"N3"},
       "(N3) is the chance of a rediscovery in the coalescent, given the first sample's families",
       kTwoSamples,
       [](auto& c, Count m) {
         given_partition(
             c, m, 1, [&](Count /*extra*/, Count l, Count r, Count y, const auto& part) {
               c.equal(c.rediscovery_given_lineages(l, m, r, y, c.theta),
                       mean_given(part, [&](const Ancestry& a) { return a.rediscovered(l) == 1; }));
             });
       }},
      {"lineages-given-counts",
       {"N4", "2.3"},
       "Given the allele counts, D_m still follows (2.3)",
       kGivenCounts,
       [](auto& c, Count m) {
         for_counts(c, m, [&](const Counts& counts) {
           same_law(
               c, c.coalescent_given(counts), m, [&](Count x) { return c.lineages(m, x, c.theta); },
               [](const AllelicAncestry& o) { return o.ancestry.lineages(); });
         });
       }},
      {"ancestral-alleles",
       {"N4"},
       "(N4) is the law of all ancestral alleles given the counts, and sums to 1",
       kGivenCounts,
       [](auto& c, Count m) {
         for_counts(c, m, [&](const Counts& counts) {
           same_law(
               c, c.coalescent_given(counts), m,
               [&](Count x) { return c.ancestral_alleles(counts, x, c.theta); },
               [](const AllelicAncestry& o) {
                 return count_alleles(o, [](Allele a) { return a.lineages > 0; });
               });
         });
       }},
      {"ancestral-alleles-l",
       {"N4"},
       "(N4) is the law of the alleles with l ancestors given the counts, and sums to 1",
       kGivenCounts,
       [](auto& c, Count m) {
         for_counts(c, m, [&](const Counts& counts) {
           for (const Count l : c.each("l", 1, m)) {
             same_law(
                 c, c.coalescent_given(counts), m / l,
                 [&](Count x) { return c.ancestral_alleles_l(l, counts, x, c.theta); },
                 [&](const AllelicAncestry& o) {
                   return count_alleles(o, [&](Allele a) { return a.lineages == l; });
                 });
           }
         });
       }},
      {"allele-age",
       {"N4"},
       "(N4) gives the chance that an allele is older than t, given the counts",
       kGivenCounts,
       [](auto& c, Count m) { allele_age_model(c, m); }},
      {"families-given-counts",
       {"N5"},
       "(N5) is the law of D_{l,m} given the counts, and sums to 1",
       kGivenCounts,
       [](auto& c, Count m) {
         for_counts(c, m, [&](const Counts& counts) {
           for (const Count l : c.each("l", 1, m)) {
             same_law(
                 c, c.coalescent_given(counts), m / l,
                 [&](Count x) { return c.posterior_families(l, counts, x, c.theta); },
                 [&](const AllelicAncestry& o) { return o.ancestry.families(l); });
           }
         });
       }},
      {"new-lineages-given-counts",
       {"N6"},
       "(N6) is the law of the new lineages given the counts, and sums to 1",
       kGivenCountsTwoSamples,
       [](auto& c, Count m) {
         for_counts(c, m, [&](const Counts& counts) {
           for (const Count extra : c.each("extra", 1, 2)) {
             same_law(
                 c, c.coalescent_given(counts, extra), extra,
                 [&](Count x) { return c.new_lineages(m, extra, x, c.theta); },
                 [](const AllelicAncestry& o) { return o.ancestry.families(0); });
           }
         });
       }},
      {"rediscovered-given-counts",
       {"N6"},
       "(N6) is the law of the rediscovered families given the counts, and sums to 1",
       kGivenCountsTwoSamples,
       [](auto& c, Count m) {
         for_counts(c, m, [&](const Counts& counts) {
           for (const Count extra : c.each("extra", 1, 2)) {
             for (const Count l : c.each("l", 1, m)) {
               same_law(
                   c, c.coalescent_given(counts, extra), extra,
                   [&](Count x) { return c.posterior_rediscovered(l, counts, extra, x, c.theta); },
                   [&](const AllelicAncestry& o) { return o.ancestry.rediscovered(l); });
             }
           }
         });
       }},
  };
}

}  // namespace kingman::verify
