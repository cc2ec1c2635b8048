// The laws of one sample from the urn, against one another: totals and moments.

#include "kingman/verify/identity.hpp"
#include "kingman/verify/sums.hpp"

namespace kingman::verify {
namespace {

constexpr Sizes kLight{kUsualMaxM, 80};
constexpr Sizes kHeavy{kUsualMaxM, 50};
/// Of the moments of laws that depend on l, n and m together.
constexpr Count kHighestOrder = 3;

/// Compares moment(n, r) with Σ_x value(n, x)_[r] P[R_{n,m} = x].
template <class F, class Moment, class Value>
void atom_moments(Cases<F>& c, Count m, Moment moment, Value value) {
  for (const Count n : c.each_urn(m + 1)) {
    std::vector<F> law(n + 1);
    for (Count x = 0; x <= n; ++x) law[value(n, x)] = c.atoms(n, m, x, c.theta);
    for (const Count r : c.each("r", 0, n + 1)) {
      c.equal(moment(n, r), factorial_moment(r, n, [&](Count x) { return law[x]; }));
    }
  }
}

Count seen(Count /*n*/, Count x) { return x; }
Count unseen(Count n, Count x) { return n - x; }

/// Calls check(l, n, law), where law(x) is (2.9) and is 0 past m/l.
template <class F, class Body>
void for_atom_families(Cases<F>& c, Count m, Body check) {
  for (const Count l : c.each("l", 1, std::max(m, Count{1}))) {
    for (const Count n : c.each_urn(m + 1)) {
      check(l, n, [&](Count x) { return c.atom_families(l, n, m, x, c.theta); });
    }
  }
}

/// The number of set partitions whose blocks have these sizes, which are in order.
Rational set_partitions(const Counts& counts) {
  Integer symmetries = 1;
  Count repeats = 0;
  for (std::size_t k = 0; k < counts.size(); ++k) {
    repeats = k > 0 && counts[k] == counts[k - 1] ? repeats + 1 : 1;
    symmetries *= repeats * factorial(counts[k]);
  }
  return {factorial(sum_of(counts)), symmetries};
}

/// Adds weight(counts) over the partitions of m: into P[K_m = k] for each k, and into 1.
template <class F, class Weight>
void spectra_total(Cases<F>& c, Count m, Weight weight) {
  std::vector<F> by_alleles(m + 1);
  for (const Counts& counts : partitions(m)) by_alleles[counts.size()] += weight(counts);
  for (const Count k : c.each("k", 0, m)) c.equal(by_alleles[k], c.distinct_alleles(m, k, c.theta));
  c.equal(sum(0, m, [&](Count k) { return by_alleles[k]; }), 1);
}

}  // namespace

Identities urn_identities() {
  return {
      {"atoms-total",
       {"2.6"},
       "Σ_x P[R_{n,m} = x] = 1",
       kLight,
       [](auto& c, Count m) {
         for (const Count n : c.each_urn(m + 1)) {
           c.equal(sum(0, n, [&](Count x) { return c.atoms(n, m, x, c.theta); }), 1);
         }
       }},
      {"atoms-moments",
       {"A.7", "2.6"},
       "(A.7) gives the factorial moments of (2.6)",
       kLight,
       [](auto& c, Count m) {
         const auto moment = [&](Count n, Count r) {
           return c.atoms_factorial_moment(n, m, r, c.theta);
         };
         atom_moments(c, m, moment, seen);
       }},
      {"unseen-moments",
       {"A.3", "A.7"},
       "n_[r] (θ+n-r)_(m)/(θ+n)_(m) is E[(n - R_{n,m})_[r]]",
       kLight,
       [](auto& c, Count m) {
         const auto moment = [&](Count n, Count r) {
           return c.unseen_factorial_moment(n, m, r, c.theta);
         };
         atom_moments(c, m, moment, unseen);
       }},
      {"atoms-moments-from-unseen",
       {"A.3"},
       "(A.3) gives the factorial moments of (2.6)",
       kLight,
       [](auto& c, Count m) {
         const auto moment = [&](Count n, Count r) {
           return c.atoms_factorial_moment_from_unseen(n, m, r, c.theta);
         };
         atom_moments(c, m, moment, seen);
       }},
      {"atoms-from-moments",
       {"A.7", "2.6"},
       "Inverting the moments (A.7) gives (2.6)",
       kHeavy,
       [](auto& c, Count m) {
         for (const Count n : c.each_urn(m + 1)) {
           for (const Count x : c.each("x", 0, n)) {
             c.equal(c.atoms_from_moments(n, m, x, c.theta, c.reading), c.atoms(n, m, x, c.theta));
           }
         }
       }},
      {"other-draws-total",
       {"A.6"},
       "Σ_v P[V = v] = 1",
       kLight,
       [](auto& c, Count m) {
         for (const Count n : c.each_urn(m + 1)) {
           c.equal(sum(0, m, [&](Count v) { return c.other_draws(n, m, v, c.theta); }), 1);
         }
       }},
      {"other-draws-moments",
       {"A.6"},
       "m_[r] (θ)_(r)/(θ+n)_(r) is E[V_[r]]",
       {8, 30, 1},
       [](auto& c, Count m) {
         for (const Count n : c.each_urn(m + 1)) {
           const auto law = [&](Count v) { return c.other_draws(n, m, v, c.theta); };
           for (const Count r : c.each("r", 1, m)) {
             c.equal(c.other_draws_factorial_moment(n, m, r, c.theta), factorial_moment(r, m, law));
           }
         }
       }},
      {"atom-families-total",
       {"2.9"},
       "Σ_x P[R_{l,n,m} = x] = 1",
       kHeavy,
       [](auto& c, Count m) {
         for_atom_families(c, m,
                           [&](Count l, Count /*n*/, auto law) { c.equal(sum(0, m / l, law), 1); });
       }},
      {"atom-families-moments",
       {"A.12", "2.9"},
       "(A.12) gives the factorial moments of (2.9)",
       kHeavy,
       [](auto& c, Count m) {
         for_atom_families(c, m, [&](Count l, Count n, auto law) {
           for (const Count r : c.each("r", 1, kHighestOrder)) {
             c.equal(c.atom_families_factorial_moment(l, n, m, r, c.theta),
                     factorial_moment(r, m / l, law));
           }
         });
       }},
      {"atom-families-from-moments",
       {"A.13", "2.9"},
       "Inverting the moments (A.12) gives (2.9)",
       kHeavy,
       [](auto& c, Count m) {
         for_atom_families(c, m, [&](Count l, Count n, auto law) {
           for (const Count x : c.each("x", 0, std::min(n, m / l))) {
             c.equal(c.atom_families_from_moments(l, n, m, x, c.theta), law(x));
           }
         });
       }},
      {"ewens-partition-total",
       {"3.1"},
       "Over the set partitions, (3.1) adds up to the law of K_m, and to 1",
       {kUsualMaxM, 50},
       [](auto& c, Count m) {
         spectra_total(c, m, [&](const Counts& counts) {
           return set_partitions(counts) * c.ewens_partition(counts, c.theta);
         });
       }},
      {"ewens-total",
       {"3.1"},
       "Over the frequency spectra, Ewens's formula adds up to the law of K_m, and to 1",
       {kUsualMaxM, 50},
       [](auto& c, Count m) {
         spectra_total(c, m, [&](const Counts& counts) { return c.ewens(counts, c.theta); });
       }},
      {"distinct-alleles-mean",
       {"3.1"},
       "E[K_m] = Σ_{i<m} θ/(θ+i), which the MLE equates with k",
       {kUsualMaxM, kLargestMaxM, 1},
       [](auto& c, Count m) {
         const auto law = [&](Count k) { return c.distinct_alleles(m, k, c.theta); };
         c.equal(factorial_moment(1, m, law),
                 1 + sum(1, m - 1, [&](Count i) { return c.theta / (c.theta + i); }));
       }},
      {"distinct-alleles-moments",
       {"3.1"},
       "The factorial moments of K_m are symmetric sums of the chances θ/(θ+i)",
       {12, 30, 1},
       [](auto& c, Count m) {
         const auto law = [&](Count k) { return c.distinct_alleles(m, k, c.theta); };
         for (const Count r : c.each("r", 1, m)) {
           c.equal(c.distinct_alleles_factorial_moment(m, r, c.theta), factorial_moment(r, m, law));
         }
       }},
  };
}

}  // namespace kingman::verify
