// Each erratum against a model, which owes nothing to either reading. The paper assumes samples
// that are not empty and families that are there, so these grids start at m = m' = y = 1.

#include "kingman/verify/identities/model_checks.hpp"
#include "kingman/verify/sums.hpp"

namespace kingman::verify {
namespace {

using model::Ancestry;

constexpr Sizes kSizes{4, 4, 1};
constexpr Sizes kUrnSizes{2, 2, 1};

Identity erratum(std::string id, std::vector<std::string> equations, std::string statement,
                 const Rational& theta, Check check, Sizes sizes = kSizes) {
  return {std::move(id), std::move(equations), std::move(statement), sizes, check, {}, theta};
}

/// Compares law(extra, y, x) with the law of D~_{1,m'} given D_{1,m} = y, from x = `least` up.
template <class F, class Law>
void given_singletons(Cases<F>& c, Count m, Count most_extra, Count least, Law law) {
  for (const Count extra : c.each("extra", 1, most_extra)) {
    for (const Count y : c.each("y", 1, m)) {
      const auto part =
          where(c.coalescent(m, extra), [&](const Ancestry& a) { return a.families(1) == y; });
      if (part.empty()) continue;
      for (const Count x : c.each_down("x", std::min(y, extra), least)) {
        c.equal(law(extra, y, x),
                mean_given(part, [&](const Ancestry& a) { return a.rediscovered(1) == x; }));
      }
    }
  }
}

/// The paper conditions on the whole ancestral partition, and says that only y matters.
template <class F>
void partition_matters(Cases<F>& c, Count m) {
  for (const Count extra : c.each("extra", 1, 2)) {
    for (const auto& [sizes, part] : by_ancestral_partition(c.coalescent(m, extra))) {
      c.note("families", sizes);
      const Count r = std::ssize(sizes);
      const Count singletons = std::count(sizes.begin(), sizes.end(), 1);
      for (const Count y : c.each("y", std::max(singletons, Count{1}), singletons)) {
        for (const Count x : c.each_down("x", std::min(y, extra), 0)) {
          c.equal(c.reading == Reading::printed
                      ? c.families_rediscovered(1, m, extra, y, x, c.theta)
                      : c.families_rediscovered_given_lineages(1, m, extra, r, y, x, c.theta),
                  mean_given(part, [&](const Ancestry& a) { return a.rediscovered(1) == x; }));
        }
      }
    }
  }
}

/// Mutation does not move the common ancestor, so its time is that of the model at θ = 0.
template <class F>
void common_ancestor(Cases<F>& c, Count m) {
  const auto genealogy = model::two_sample_coalescent(m, 0, F());
  c.equal(c.lineages_cdf(m, 1, c.reading == Reading::printed ? c.theta : F()),
          expectation(genealogy, [](const Ancestry& a) { return a.lineages() == 1; }));
}

template <class F>
void two_variables(Cases<F>& c, Count m) {
  for_counts(c, m, [&](const Counts& counts) {
    for (const Count y : c.each_down("y", m, 0)) {
      c.equal(c.reading == Reading::printed ? c.ancestral_alleles_l(1, counts, y, c.theta)
                                            : c.posterior_families(1, counts, y, c.theta),
              expectation(c.coalescent_given(counts), [&](const model::AllelicAncestry& o) {
                return o.ancestry.families(1) == y;
              }));
    }
  });
}

}  // namespace

Identities erratum_identities() {
  const Rational half(1, 2);
  return {
      erratum("erratum-2.4", {"2.4"},
              "T_1 is the time to the most recent common ancestor only at θ = 0", 1,
              [](auto& c, Count m) { common_ancestor(c, m); }),
      erratum("erratum-2.10", {"2.10"}, "In (2.10), (1-θ+m-i) must be (1-θ-m-i)", half,
              [](auto& c, Count m) {
                for (const Count x : c.each_down("x", m, 0)) {
                  c.equal(c.singleton_families(m, x, c.theta, c.reading),
                          expectation(c.coalescent(m),
                                      [&](const Ancestry& a) { return a.families(1) == x; }));
                }
              }),
      erratum(
          "erratum-2.14", {"2.14"}, "The sum in (2.14) starts at i = y-x, not at 1", 1,
          [](auto& c, Count m) { check_atoms_rediscovered(c, m, 1); }, kUrnSizes),
      erratum("erratum-2.18", {"2.18"}, "In (2.18), i runs to m+m', not to m", 1,
              [](auto& c, Count m) {
                given_singletons(c, m, 2, 0, [&](Count extra, Count y, Count x) {
                  return c.singletons_rediscovered(m, extra, y, x, c.theta, c.reading);
                });
              }),
      erratum("erratum-2.20", {"2.20"}, "In (2.20), i runs to m+1, and a factor 2 is missing", 1,
              [](auto& c, Count m) {
                given_singletons(c, m, 1, 1, [&](Count /*extra*/, Count y, Count /*x*/) {
                  return c.singleton_rediscovery(m, y, c.theta, c.reading);
                });
              }),
      erratum("erratum-conditioning", {"2.18", "2.20"},
              "Given the ancestral partition, the law of rediscovery is (N2), not (2.18)", 1,
              [](auto& c, Count m) { partition_matters(c, m); }),
      erratum("erratum-figure-2b", {"N5"},
              "Figure 2(b) takes the alleles with one ancestor for the families of size 1", 1,
              [](auto& c, Count m) { two_variables(c, m); }),
      erratum("erratum-A.7", {"A.7"}, "In the third line after (A.7), C(y,y) must be C(y,x)", half,
              [](auto& c, Count m) {
                for (const Count n : c.each_urn(kModelAtoms)) {
                  for (const Count x : c.each_down("x", n, 0)) {
                    c.equal(c.atoms_from_moments(n, m, x, c.theta, c.reading),
                            expectation(c.urn(n, m),
                                        [&](const model::UrnOutcome& o) { return o.seen() == x; }));
                  }
                }
              }),
      erratum("erratum-A.10", {"A.10"}, "In the first line of (A.10), M = t must be M = l", 1,
              [](auto& c, Count m) { check_families_moment_given_totals(c, m); }),
      erratum(
          "erratum-A.14", {"A.14"},
          "In the first form of (A.14), the top (θ)_(n+m) must be (θ)_(n+m+m')", half,
          [](auto& c, Count m) { check_second_counts(c, m); }, kUrnSizes),
      erratum(
          "erratum-A.16", {"A.16"}, "In (A.16), the top (θ)_(n+m) must be (θ)_(n+m+m')", half,
          [](auto& c, Count m) { check_second_totals_from_sums(c, m); }, kUrnSizes),
  };
}

}  // namespace kingman::verify
