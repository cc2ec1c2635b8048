// The families of one sample: (2.8), (2.10) and (N1).

#include "kingman/verify/identity.hpp"
#include "kingman/verify/sums.hpp"

namespace kingman::verify {
namespace {

constexpr Sizes kSizes{kUsualMaxM, 45, 1};
constexpr Count kHighestOrder = 2;

/// Calls check(l, x) over the family sizes and the numbers of such families.
template <class F, class Body>
void for_families(Cases<F>& c, Count m, Body check) {
  for (const Count l : c.each("l", 1, m)) {
    for (const Count x : c.each("x", 0, m / l)) check(l, x);
  }
}

/// Calls check(l, r, law), where law(y) is (N1) given r lineages, and is 0 past m/l.
template <class F, class Body>
void for_given_lineages(Cases<F>& c, Count m, Body check) {
  for (const Count l : c.each("l", 1, m)) {
    for (const Count r : c.each("r", c.theta.is_zero() ? 1 : 0, m)) {
      check(l, r, [&](Count y) { return c.families_given_lineages(l, m, r, y, c.theta); });
    }
  }
}

}  // namespace

Identities family_identities() {
  return {
      {"families-mixture",
       {"2.8", "2.17"},
       "P[D_{l,m} = x] = Σ_n d_n P[R_{l,n,m} = x], so (2.17) sums to 1",
       kSizes,
       [](auto& c, Count m) {
         for_families(c, m, [&](Count l, Count x) {
           c.equal(c.families(l, m, x, c.theta),
                   c.mixture(m, [&](Count n) { return c.atom_families(l, n, m, x, c.theta); }));
         });
       }},
      {"families-total",
       {"2.8"},
       "Σ_x P[D_{l,m} = x] = 1",
       kSizes,
       [](auto& c, Count m) {
         for (const Count l : c.each("l", 1, m)) {
           c.equal(sum(0, m / l, [&](Count x) { return c.families(l, m, x, c.theta); }), 1);
         }
       }},
      {"families-moments",
       {"2.8", "A.12"},
       "The factorial moments of D_{l,m} are its law's",
       kSizes,
       [](auto& c, Count m) {
         for (const Count l : c.each("l", 1, m)) {
           const auto law = [&](Count x) { return c.families(l, m, x, c.theta); };
           for (const Count r : c.each("r", 1, kHighestOrder)) {
             c.equal(c.families_factorial_moment(l, m, r, c.theta),
                     factorial_moment(r, m / l, law));
           }
         }
       }},
      {"families-make-lineages",
       {"2.8", "2.3"},
       "Σ_l E[D_{l,m}] = E[D_m]",
       kSizes,
       [](auto& c, Count m) {
         c.equal(sum(1, m, [&](Count l) { return c.families_factorial_moment(l, m, 1, c.theta); }),
                 c.lineages_factorial_moment(m, 1, c.theta));
       }},
      {"singletons-mixture",
       {"2.10", "2.9"},
       "The corrected (2.10) is the mixture of (2.9) at l = 1",
       kSizes,
       [](auto& c, Count m) {
         for (const Count x : c.each("x", 0, m)) {
           c.equal(c.singleton_families(m, x, c.theta, c.reading), c.families(1, m, x, c.theta));
         }
       }},
      {"singletons-total",
       {"2.10"},
       "The corrected (2.10) sums to 1",
       kSizes,
       [](auto& c, Count m) {
         c.equal(sum(0, m, [&](Count x) { return c.singleton_families(m, x, c.theta, c.reading); }),
                 1);
       }},
      {"families-given-lineages-mixture",
       {"N1", "2.8"},
       "P[D_{l,m} = x] = Σ_r P_m(r) W(x|r)",
       kSizes,
       [](auto& c, Count m) {
         for_families(c, m, [&](Count l, Count x) {
           const auto given = [&](Count r) {
             return c.families_given_lineages(l, m, r, x, c.theta) * c.lineages(m, r, c.theta);
           };
           c.equal(sum(c.theta.is_zero() ? 1 : 0, m, given), c.families(l, m, x, c.theta));
         });
       }},
      {"families-given-lineages-total",
       {"N1"},
       "Σ_y W(y|r) = 1",
       kSizes,
       [](auto& c, Count m) {
         for_given_lineages(
             c, m, [&](Count l, Count /*r*/, auto law) { c.equal(sum(0, m / l, law), 1); });
       }},
      {"families-given-lineages-moments",
       {"N1"},
       "The factorial moments of (N1) are its law's",
       kSizes,
       [](auto& c, Count m) {
         for_given_lineages(c, m, [&](Count l, Count r, auto law) {
           for (const Count j : c.each("j", 1, kHighestOrder)) {
             c.equal(c.families_given_lineages_factorial_moment(l, m, r, j, c.theta),
                     factorial_moment(j, m / l, law));
           }
         });
       }},
  };
}

}  // namespace kingman::verify
