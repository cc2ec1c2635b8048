// The predictive laws of a second sample, against one another. `extra` is the paper's m'.

#include "kingman/urn/support.hpp"
#include "kingman/verify/identity.hpp"
#include "kingman/verify/sums.hpp"

namespace kingman::verify {
namespace {

constexpr Sizes kUrn{10, 50};
constexpr Sizes kLineages{12, 60};
constexpr Sizes kFamilies{8, 24, 1};
constexpr Count kMostExtra = 3;

/// Calls check(extra, n, y) for each y that R_{n,m} can be.
template <class F, class Body>
void given_atoms(Cases<F>& c, Count m, Body check) {
  for (const Count extra : c.each("extra", 0, kMostExtra)) {
    for (const Count n : c.each_urn(m + kMostExtra)) {
      for (const Count y : c.each("y", 0, std::min(n, m))) {
        if (!formula::atoms(n, m, y, c.theta).is_zero()) check(extra, n, y);
      }
    }
  }
}

/// Calls check(extra, l, n, y, law) for each y that R_{l,n,m} can be, where law(x) is (2.14).
template <class F, class Body>
void given_atom_families(Cases<F>& c, Count m, Range extras, Body check) {
  for (const Count extra : c.each("extra", extras.first, extras.last)) {
    for (const Count l : c.each("l", 1, std::max(m, Count{1}))) {
      for (const Count n : c.each_urn(m + 1)) {
        for (const Count y : c.each("y", 0, std::min(n, m / l))) {
          if (!formula::atom_families_possible(l, n, m, y, !c.theta.is_zero())) continue;
          check(extra, l, n, y, [&](Count x) {
            return c.atoms_rediscovered(l, n, m, extra, y, x, c.theta, c.reading);
          });
        }
      }
    }
  }
}

template <class F>
Count fewest_lineages(const Cases<F>& c, Count m) {
  return c.theta.is_zero() && m > 0 ? 1 : 0;
}

/// Calls check(extra, y) for each y that D_m can be.
template <class F, class Body>
void given_lineages(Cases<F>& c, Count m, Body check) {
  for (const Count extra : c.each("extra", 0, kMostExtra)) {
    for (const Count y : c.each("y", fewest_lineages(c, m), m)) check(extra, y);
  }
}

/// Calls check(extra, l, y) for each y that D_{l,m} can be.
template <class F, class Body>
void given_families(Cases<F>& c, Count m, Range extras, Count largest_l, Body check) {
  for (const Count extra : c.each("extra", extras.first, extras.last)) {
    for (const Count l : c.each("l", 1, largest_l)) {
      for (const Count y : c.each("y", 0, m / l)) {
        if (formula::families_possible(l, m, y, !c.theta.is_zero())) check(extra, l, y);
      }
    }
  }
}

/// Calls check(extra, l, y, r) for each pair that D_{l,m} and D_m can be.
template <class F, class Body>
void given_both(Cases<F>& c, Count m, Range extras, Body check) {
  given_families(c, m, extras, m, [&](Count extra, Count l, Count y) {
    for (const Count r : c.each("r", y, m)) {
      if (formula::families_given_lineages_possible(l, m, r, y, !c.theta.is_zero()))
        check(extra, l, y, r);
    }
  });
}

/// The families that the second sample misses are those of size l in both samples together that lie
/// wholly in the first. For r given ones, that has this chance.
Rational all_in_first_sample(Count l, Count m, Count extra, Count r) {
  return falling(Rational(m), r * l) / falling(Rational(m + extra), r * l);
}

template <class F>
void atoms_total_probability(Cases<F>& c, Count m) {
  for (const Count extra : c.each("extra", 0, kMostExtra)) {
    for (const Count n : c.each_urn(m + kMostExtra)) {
      for (const Count x : c.each("x", 0, n)) {
        const auto through = [&](Count y) {
          return c.atoms(n, m, y, c.theta) * c.atoms_predictive(n, m, extra, y, x, c.theta);
        };
        c.equal(sum(fewest_lineages(c, m), std::min(x, m), through),
                c.atoms(n, m + extra, x, c.theta));
      }
    }
  }
}

template <class F>
void atom_families_total_probability(Cases<F>& c, Count m) {
  for (const Count extra : c.each("extra", 0, kMostExtra)) {
    for (const Count l : c.each("l", 1, std::max(m, Count{1}))) {
      for (const Count n : c.each_urn(m + 1)) {
        for (const Count r : c.each("r", 0, std::min(n, m / l))) {
          const auto through = [&](Count y) {
            const F weight = c.atom_families(l, n, m, y, c.theta);
            if (weight.is_zero()) return F();
            return weight * factorial_moment(r, y, [&](Count missed) {
                     return c.atoms_rediscovered(l, n, m, extra, y, y - missed, c.theta, c.reading);
                   });
          };
          c.equal(sum(r, std::min(n, m / l), through),
                  c.atom_families_factorial_moment(l, n, m + extra, r, c.theta) *
                      all_in_first_sample(l, m, extra, r));
        }
      }
    }
  }
}

template <class F>
void lineages_total_probability(Cases<F>& c, Count m) {
  for (const Count extra : c.each("extra", 0, kMostExtra)) {
    for (const Count x : c.each("x", 0, m + extra)) {
      const auto through = [&](Count y) {
        return c.lineages_predictive(m, extra, y, x, c.theta) * c.lineages(m, y, c.theta);
      };
      c.equal(sum(std::max(fewest_lineages(c, m), x - extra), std::min(x, m), through),
              ExpRatio<F>{c.lineages(m + extra, x, c.theta)});
    }
  }
}

template <class F>
void families_total_probability(Cases<F>& c, Count m) {
  for (const Count extra : c.each("extra", 0, kMostExtra)) {
    for (const Count l : c.each("l", 1, m)) {
      for (const Count r : c.each("r", 0, m / l)) {
        const auto through = [&](Count y) {
          const ExpSum<F> weight = c.families(l, m, y, c.theta);
          if (weight.is_zero()) return ExpRatio<F>();
          const auto law = [&](Count missed) {
            return c.families_rediscovered(l, m, extra, y, y - missed, c.theta);
          };
          return factorial_moment(r, y, law) * weight;
        };
        c.equal(sum(r, m / l, through),
                ExpRatio<F>{c.families_factorial_moment(l, m + extra, r, c.theta) *
                            all_in_first_sample(l, m, extra, r)});
      }
    }
  }
}

/// Σ_n P[D = n | what was seen] given(n), where likelihood(n) is the chance of what was seen.
template <class F, class Likelihood, class Given>
ExpRatio<F> posterior_mixture(Cases<F>& c, Count m, Count extra, Likelihood likelihood,
                              Given given) {
  const auto joint = [&](Count n) {
    const F weight = likelihood(n);
    return weight.is_zero() ? weight : weight * given(n);
  };
  return {c.mixture(m + extra, joint), c.mixture(m, likelihood)};
}

template <class F>
void lineages_posterior_mixture(Cases<F>& c, Count m) {
  given_lineages(c, m, [&](Count extra, Count y) {
    for (const Count x : c.each("x", y, y + extra)) {
      const auto likelihood = [&](Count n) { return c.atoms(n, m, y, c.theta); };
      const auto given = [&](Count n) { return c.atoms_predictive(n, m, extra, y, x, c.theta); };
      c.equal(c.lineages_predictive(m, extra, y, x, c.theta),
              posterior_mixture(c, m, extra, likelihood, given));
    }
  });
}

template <class F>
void families_posterior_mixture(Cases<F>& c, Count m) {
  given_families(c, m, {0, kMostExtra}, m, [&](Count extra, Count l, Count y) {
    for (const Count x : c.each("x", 0, std::min(y, extra))) {
      const auto likelihood = [&](Count n) { return c.atom_families(l, n, m, y, c.theta); };
      const auto given = [&](Count n) {
        return c.atoms_rediscovered(l, n, m, extra, y, x, c.theta, c.reading);
      };
      c.equal(c.families_rediscovered(l, m, extra, y, x, c.theta),
              posterior_mixture(c, m, extra, likelihood, given));
    }
  });
}

template <class F>
void average_over_lineages(Cases<F>& c, Count m) {
  given_families(c, m, {0, kMostExtra}, m, [&](Count extra, Count l, Count y) {
    for (const Count x : c.each("x", 0, std::min(y, extra))) {
      const auto through = [&](Count r) {
        const F weight = c.families_given_lineages(l, m, r, y, c.theta);
        if (weight.is_zero()) return ExpRatio<F>();
        return c.families_rediscovered_given_lineages(l, m, extra, r, y, x, c.theta) *
               c.lineages(m, r, c.theta) * weight;
      };
      c.equal(sum(std::max(y, fewest_lineages(c, m)), m, through),
              c.families_rediscovered(l, m, extra, y, x, c.theta) * c.families(l, m, y, c.theta));
    }
  });
}

template <class F>
void sums_to_one(Cases<F>& c, const ExpRatio<F>& total) {
  c.equal(total, ExpRatio<F>{total.denominator, total.denominator});
}

}  // namespace

Identities prediction_identities() {
  return {
      {"atoms-predictive-total",
       {"2.13"},
       "(2.13) sums to 1",
       kUrn,
       [](auto& c, Count m) {
         given_atoms(c, m, [&](Count extra, Count n, Count y) {
           c.equal(
               sum(y, n, [&](Count x) { return c.atoms_predictive(n, m, extra, y, x, c.theta); }),
               1);
         });
       }},
      {"atoms-total-probability",
       {"2.13"},
       "(2.13) averaged over (2.6) is (2.6) for both samples",
       kUrn,
       [](auto& c, Count m) { atoms_total_probability(c, m); }},
      {"atoms-predictive-moments",
       {"A.25", "2.13"},
       "(A.25) gives the factorial moments of (2.13)",
       kUrn,
       [](auto& c, Count m) {
         given_atoms(c, m, [&](Count extra, Count n, Count y) {
           const auto law = [&](Count x) { return c.atoms_predictive(n, m, extra, y, x, c.theta); };
           for (const Count r : c.each("r", 1, 3)) {
             c.equal(c.atoms_predictive_factorial_moment(n, m, extra, y, r, c.theta),
                     factorial_moment(r, n, law));
           }
         });
       }},
      {"atoms-predictive-from-moments",
       {"A.26", "2.13"},
       "The alternating sum (A.26) is (2.13)",
       kUrn,
       [](auto& c, Count m) {
         given_atoms(c, m, [&](Count extra, Count n, Count y) {
           for (const Count x : c.each("x", y, std::min(n, y + extra + 1))) {
             c.equal(c.atoms_predictive_from_moments(n, m, extra, y, x, c.theta),
                     c.atoms_predictive(n, m, extra, y, x, c.theta));
           }
         });
       }},
      {"atom-discovery",
       {"A.29"},
       "(A.29) is (2.13) for one more draw",
       kUrn,
       [](auto& c, Count m) {
         for (const Count n : c.each_urn(m + 1)) {
           for (const Count y : c.each("y", fewest_lineages(c, m), std::min(n, m))) {
             c.equal(c.atom_discovery(n, m, y, c.theta),
                     c.atoms_predictive(n, m, 1, y, y + 1, c.theta));
           }
         }
       }},
      {"atoms-rediscovered-total",
       {"2.14"},
       "The corrected (2.14) sums to 1",
       kUrn,
       [](auto& c, Count m) {
         given_atom_families(c, m, {0, kMostExtra},
                             [&](Count /*extra*/, Count /*l*/, Count /*n*/, Count y, auto law) {
                               c.equal(sum(0, y, law), 1);
                             });
       }},
      {"atom-families-total-probability",
       {"2.14"},
       "Averaged over (2.9), the atoms that (2.14) misses have the moments that (A.12) implies",
       kUrn,
       [](auto& c, Count m) { atom_families_total_probability(c, m); }},
      {"atoms-rediscovered-moments",
       {"A.28", "2.14"},
       "(A.28) gives the factorial moments of (2.14)",
       kUrn,
       [](auto& c, Count m) {
         given_atom_families(
             c, m, {0, kMostExtra}, [&](Count extra, Count l, Count n, Count y, auto law) {
               for (const Count r : c.each("r", 1, kMostExtra)) {
                 c.equal(c.atoms_rediscovered_factorial_moment(l, n, m, extra, y, r, c.theta),
                         factorial_moment(r, y, law));
               }
             });
       }},
      {"atom-rediscovery",
       {"A.30"},
       "(A.30) is (2.14) for one more draw",
       kUrn,
       [](auto& c, Count m) {
         given_atom_families(c, m, {1, 1},
                             [&](Count /*extra*/, Count l, Count n, Count y, auto law) {
                               c.equal(c.atom_rediscovery(l, n, m, y, c.theta), law(1));
                             });
       }},
      {"lineages-predictive-mixture",
       {"2.16", "2.15"},
       "(2.16) is (2.13) mixed over (2.15)",
       kLineages,
       [](auto& c, Count m) { lineages_posterior_mixture(c, m); }},
      {"lineages-predictive-total",
       {"2.16"},
       "(2.16) sums to 1",
       kLineages,
       [](auto& c, Count m) {
         given_lineages(c, m, [&](Count extra, Count y) {
           const auto law = [&](Count x) { return c.lineages_predictive(m, extra, y, x, c.theta); };
           sums_to_one(c, sum(y, y + extra, law));
         });
       }},
      {"lineages-total-probability",
       {"2.16"},
       "Σ_y P_m(y) Q(x|y) = P_{m+m'}(x)",
       kLineages,
       [](auto& c, Count m) { lineages_total_probability(c, m); }},
      {"discovery",
       {"2.19"},
       "(2.19) is (2.16) for one more gene",
       {kUsualMaxM, kLargestMaxM},
       [](auto& c, Count m) {
         for (const Count y : c.each("y", fewest_lineages(c, m), m)) {
           c.equal(c.discovery(m, y, c.theta), c.lineages_predictive(m, 1, y, y + 1, c.theta));
         }
       }},
      {"families-rediscovered-mixture",
       {"2.18", "2.17"},
       "For every l, the law of rediscovery is (2.14) mixed over (2.17)",
       kFamilies,
       [](auto& c, Count m) { families_posterior_mixture(c, m); }},
      {"singletons-rediscovered",
       {"2.18"},
       "The corrected fourfold sum (2.18) is that mixture at l = 1",
       kFamilies,
       [](auto& c, Count m) {
         given_families(c, m, {0, kMostExtra}, 1, [&](Count extra, Count l, Count y) {
           for (const Count x : c.each("x", 0, std::min(y, extra))) {
             c.equal(c.singletons_rediscovered(m, extra, y, x, c.theta, c.reading),
                     c.families_rediscovered(l, m, extra, y, x, c.theta));
           }
         });
       }},
      {"families-rediscovered-total",
       {"2.18"},
       "The corrected (2.18) sums to 1",
       kFamilies,
       [](auto& c, Count m) {
         given_families(c, m, {0, kMostExtra}, m, [&](Count extra, Count l, Count y) {
           const auto law = [&](Count x) {
             return c.families_rediscovered(l, m, extra, y, x, c.theta);
           };
           sums_to_one(c, sum(0, y, law));
         });
       }},
      {"families-total-probability",
       {"2.18"},
       "Averaged over (2.8), the families that (2.18) misses have the moments that (2.8) implies",
       kFamilies,
       [](auto& c, Count m) { families_total_probability(c, m); }},
      {"rediscovery",
       {"2.20"},
       "For every l, the chance of rediscovery is (2.18) for one more gene",
       kFamilies,
       [](auto& c, Count m) {
         given_families(c, m, {1, 1}, m, [&](Count extra, Count l, Count y) {
           c.equal(c.rediscovery(l, m, y, c.theta),
                   c.families_rediscovered(l, m, extra, y, 1, c.theta));
         });
       }},
      {"singleton-rediscovery",
       {"2.20"},
       "The corrected threefold sum (2.20) is (2.18) for one more gene",
       kFamilies,
       [](auto& c, Count m) {
         given_families(c, m, {1, 1}, 1, [&](Count extra, Count /*l*/, Count y) {
           c.equal(c.singleton_rediscovery(m, y, c.theta, c.reading),
                   c.singletons_rediscovered(m, extra, y, 1, c.theta, c.reading));
         });
       }},
      {"rediscovered-given-lineages-total",
       {"N2"},
       "(N2) sums to 1",
       kFamilies,
       [](auto& c, Count m) {
         given_both(c, m, {0, kMostExtra}, [&](Count extra, Count l, Count y, Count r) {
           sums_to_one(c, sum(0, y, [&](Count x) {
                         return c.families_rediscovered_given_lineages(l, m, extra, r, y, x,
                                                                       c.theta);
                       }));
         });
       }},
      {"rediscovered-given-lineages-average",
       {"N2", "2.18"},
       "(N2) averaged over D_m is (2.18)",
       kFamilies,
       [](auto& c, Count m) { average_over_lineages(c, m); }},
      {"rediscovery-given-lineages",
       {"N3"},
       "(N3) is (N2) for one more gene",
       kFamilies,
       [](auto& c, Count m) {
         given_both(c, m, {1, 1}, [&](Count extra, Count l, Count y, Count r) {
           c.equal(c.rediscovery_given_lineages(l, m, r, y, c.theta),
                   c.families_rediscovered_given_lineages(l, m, extra, r, y, 1, c.theta));
         });
       }},
  };
}

}  // namespace kingman::verify
