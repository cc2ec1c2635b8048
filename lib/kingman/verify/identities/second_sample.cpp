// A second sample from the urn, against the urn enumerated draw by draw, given all the counts of
// the first. So each formula is also shown to depend on no more of the first than it takes.

#include "kingman/verify/identities/model_checks.hpp"
#include "kingman/verify/sums.hpp"

namespace kingman::verify {
namespace {

using formula::FirstSample;
using formula::SecondSample;
using formula::SecondTotals;
using model::UrnOutcome;

constexpr Sizes kSizes{3, 6};
constexpr Sizes kArrangements{6, 10};
constexpr Count kHighestOrder = 3;

SecondSample second_of(const UrnOutcome& outcome) {
  return {outcome.atoms_again, outcome.others_again, outcome.fresh};
}

Count atoms_drawn(const FirstSample& first, Count times) {
  return std::count(first.atoms.begin(), first.atoms.end(), times);
}

/// Calls check(first, extra, law) with the second sample's law after each first sample.
template <class F, class Body>
void given_first(Cases<F>& c, Count m, Count fewest_extra, Body check) {
  for (const Count extra : c.each("extra", fewest_extra, kModelExtra)) {
    for (const Count n : c.each_urn(kModelAtoms)) {
      for (const auto& entry : c.urn(n, m)) {
        const FirstSample first{entry.first.atoms, entry.first.others};
        c.note("atoms", first.atoms);
        c.note("others", first.others);
        check(first, extra, c.urn_after(first, extra));
      }
    }
  }
}

template <class F>
using WithTotals =
    std::function<void(const FirstSample&, SecondTotals, const std::map<UrnOutcome, F>&)>;

/// Calls check(first, totals, part) on each part of that law that has one v, w and k'.
template <class F>
void given_totals(Cases<F>& c, Count m, const std::type_identity_t<WithTotals<F>>& check) {
  given_first(c, m, 0, [&](const FirstSample& first, Count extra, const auto& law) {
    for (const Count v : c.each("v", 0, extra)) {
      for (const Count w : c.each("w", 0, extra - v)) {
        for (const Count k : c.each("k", 0, v)) {
          const auto part = where(law, [&](const UrnOutcome& o) {
            return std::ssize(o.fresh) == k && sum_of(o.fresh) == v && sum_of(o.others_again) == w;
          });
          if (!part.empty()) check(first, {v, w, extra - v - w, k}, part);
        }
      }
    }
  });
}

/// Compares (A.15), for the first j atoms, with the sum of chance(first, outcome, its chance given
/// the totals). The first samples come in every order, so that covers every set of atoms.
template <class F, class Chance>
void chosen_atoms(Cases<F>& c, Count m, Chance chance) {
  given_totals(c, m, [&](const FirstSample& first, SecondTotals second, const auto& part) {
    const F total = probability(part);
    for (const Count j : c.each("j", 1, std::ssize(first.atoms))) {
      std::map<Counts, F> marginal;
      for (const auto& [outcome, joint] : part) {
        const Counts after(outcome.atoms_again.begin(), outcome.atoms_again.begin() + j);
        marginal[after] += chance(first, outcome, joint / total);
      }
      const Counts before(first.atoms.begin(), first.atoms.begin() + j);
      for (const auto& [after, expected] : marginal) {
        c.note("again", after);
        c.equal(c.chosen_atom_counts(totals_of(first), second.z, before, after), expected);
      }
    }
  });
}

/// (A.17) for the atoms, whose counts start at 0, or (A.18) for the other types, from 1.
template <class Closed, class Term>
void arrangements(Check::Symbolic& c, Count m, Count least, const Closed& closed,
                  const Term& term) {
  for (const Count types : c.each("types", 0, 4)) {
    for (const Count draws : c.each("draws", 0, 4)) {
      for (const Counts& counts : compositions(m, types, least)) {
        c.note("counts", counts);
        Integer total;
        for (const Counts& added : compositions(draws, types, 0))
          total += term({counts, counts}, added);
        c.equal(closed(counts, draws), total);
      }
    }
  }
}

}  // namespace

template <class F>
void check_atoms_rediscovered(Cases<F>& c, Count m, Count fewest) {
  given_first(c, m, fewest, [&](const FirstSample& first, Count extra, const auto& law) {
    for (const Count l : c.each("l", 1, m)) {
      const Count drawn = atoms_drawn(first, l);
      for (const Count y : c.each("y", std::max(drawn, fewest), drawn)) {
        for (const Count x : c.each_down("x", y, 0)) {
          c.equal(
              c.atoms_rediscovered(l, std::ssize(first.atoms), m, extra, y, x, c.theta, c.reading),
              expectation(law, [&](const UrnOutcome& o) { return o.rediscovered(l) == x; }));
        }
      }
    }
  });
}

template <class F>
void check_second_counts(Cases<F>& c, Count m) {
  given_first(c, m, 0, [&](const FirstSample& first, Count /*extra*/, const auto& law) {
    for (auto entry = law.rbegin(); entry != law.rend(); ++entry) {
      const SecondSample second = second_of(entry->first);
      c.note("a", second.atoms);
      c.note("b", second.others);
      c.note("c", second.fresh);
      c.equal(c.second_counts(first, second, c.theta, c.reading), entry->second);
    }
  });
}

template <class F>
void check_second_totals_from_sums(Cases<F>& c, Count m) {
  given_totals(c, m, [&](const FirstSample& first, SecondTotals second, const auto& part) {
    c.equal(c.second_totals_from_sums(first, second, c.theta, c.reading), probability(part));
  });
}

template void check_atoms_rediscovered(Cases<Rational>&, Count, Count);
template void check_atoms_rediscovered(Cases<RationalFunction>&, Count, Count);
template void check_second_counts(Cases<Rational>&, Count);
template void check_second_counts(Cases<RationalFunction>&, Count);
template void check_second_totals_from_sums(Cases<Rational>&, Count);
template void check_second_totals_from_sums(Cases<RationalFunction>&, Count);

Identities second_sample_identities() {
  return {
      {"atoms-predictive-model",
       {"2.11", "2.13"},
       "(2.13) is the law of R_{n,m+m'} given the first sample",
       kSizes,
       [](auto& c, Count m) {
         given_first(c, m, 0, [&](const FirstSample& first, Count extra, const auto& law) {
           const Count n = std::ssize(first.atoms);
           for (const Count x : c.each("x", 0, n)) {
             c.equal(c.atoms_predictive(n, m, extra, n - atoms_drawn(first, 0), x, c.theta),
                     expectation(law, [&](const UrnOutcome& o) { return o.seen_in_both() == x; }));
           }
         });
       }},
      {"atoms-rediscovered-model",
       {"2.12", "2.14"},
       "The corrected (2.14) is the law of R~ given the first sample",
       kSizes,
       [](auto& c, Count m) { check_atoms_rediscovered(c, m, 0); }},
      {"second-counts",
       {"A.14"},
       "The corrected (A.14) is the law of the second sample's counts",
       kSizes,
       [](auto& c, Count m) { check_second_counts(c, m); }},
      {"chosen-atom-counts",
       {"A.15"},
       "(A.15) is the law of the draws on j chosen atoms, given v, w and k'",
       kSizes,
       [](auto& c, Count m) {
         chosen_atoms(c, m,
                      [](const FirstSample&, const UrnOutcome&, auto given) { return given; });
       }},
      {"second-totals-from-sums",
       {"A.16"},
       "The corrected (A.16) is the law of v, w and k'",
       kSizes,
       [](auto& c, Count m) { check_second_totals_from_sums(c, m); }},
      {"atom-arrangements",
       {"A.17"},
       "Σ_a T1 = A_(z) Π m_i!",
       kArrangements,
       [](Check::Symbolic& c, Count m) {
         arrangements(c, m, 0, c.atom_arrangements_sum, c.atom_arrangements);
       }},
      {"other-arrangements",
       {"A.18"},
       "Σ_b T2 = V_(w) Π (n_i-1)!",
       kArrangements,
       [](Check::Symbolic& c, Count m) {
         arrangements(c, m, 1, c.other_arrangements_sum, c.other_arrangements);
       }},
      {"fresh-arrangements",
       {"A.19"},
       "Σ_c T3 = |s(m, k)|",
       {12, 20},
       [](Check::Symbolic& c, Count m) {
         for (const Count k : c.each("k", 0, m)) {
           Rational total;
           for (const Counts& counts : compositions(m, k, 1)) total += c.fresh_arrangements(counts);
           c.equal(c.fresh_arrangements_sum(m, k), total);
         }
       }},
      {"second-totals",
       {"A.20"},
       "(A.20) is the law of v, w and k'",
       kSizes,
       [](auto& c, Count m) {
         given_totals(c, m, [&](const FirstSample& first, SecondTotals second, const auto& part) {
           c.equal(c.second_totals(totals_of(first), second, c.theta), probability(part));
         });
       }},
      {"second-draws",
       {"A.21"},
       "(A.21) is the law of v and w, and sums to 1",
       kSizes,
       [](auto& c, Count m) {
         given_first(c, m, 0, [&](const FirstSample& first, Count extra, const auto& law) {
           c.equal(probability(law), 1);
           for (const Count v : c.each("v", 0, extra)) {
             for (const Count w : c.each("w", 0, extra - v)) {
               c.equal(c.second_draws(totals_of(first), {v, w, extra - v - w, 0}, c.theta),
                       expectation(law, [&](const UrnOutcome& o) {
                         return sum_of(o.fresh) == v && sum_of(o.others_again) == w;
                       }));
             }
           }
         });
       }},
      {"second-counts-given-totals",
       {"A.22"},
       "(A.22) is the law of the counts given v, w and k'",
       kSizes,
       [](auto& c, Count m) {
         given_totals(
             c, m, [&](const FirstSample& first, SecondTotals /*second*/, const auto& part) {
               const auto total = probability(part);
               for (const auto& [outcome, joint] : part) {
                 c.note("a", outcome.atoms_again);
                 c.note("b", outcome.others_again);
                 c.note("c", outcome.fresh);
                 c.equal(c.second_counts_given_totals(first, second_of(outcome)), joint / total);
               }
             });
       }},
      {"chosen-atoms-marginal",
       {"A.23"},
       "The marginal of (A.22) is (A.15)",
       kSizes,
       [](auto& c, Count m) {
         chosen_atoms(c, m, [&](const FirstSample& first, const UrnOutcome& outcome, const auto&) {
           return c.second_counts_given_totals(first, second_of(outcome));
         });
       }},
      {"unseen-moments-given-second-totals",
       {"A.24"},
       "(A.24) gives the moments of the atoms that both samples miss, given v, w and k'",
       kSizes,
       [](auto& c, Count m) {
         given_totals(c, m, [&](const FirstSample& first, SecondTotals second, const auto& part) {
           const Count n = std::ssize(first.atoms);
           const Count y = n - atoms_drawn(first, 0);
           for (const Count r : c.each("r", 1, kHighestOrder)) {
             c.equal(c.unseen_factorial_moment_given_totals(totals_of(first), second.z, y, r),
                     mean_given(part, [&](const UrnOutcome& o) {
                       return falling(Rational(n - o.seen_in_both()), r);
                     }));
           }
         });
       }},
      {"missed-moments-given-second-totals",
       {"A.27"},
       "(A.27) gives the moments of the atoms drawn l times and not again, given v, w and k'",
       kSizes,
       [](auto& c, Count m) {
         given_totals(c, m, [&](const FirstSample& first, SecondTotals second, const auto& part) {
           for (const Count l : c.each("l", 1, m)) {
             const Count y = atoms_drawn(first, l);
             for (const Count r : c.each("r", 1, y + 1)) {
               c.equal(c.missed_factorial_moment_given_totals(l, totals_of(first), second.z, y, r),
                       mean_given(part, [&](const UrnOutcome& o) {
                         return falling(Rational(y - o.rediscovered(l)), r);
                       }));
             }
           }
         });
       }},
  };
}

}  // namespace kingman::verify
