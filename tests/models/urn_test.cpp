// Every formula without a time in it against the urn enumerated draw by draw.

#include <algorithm>
#include <set>

#include "kingman/urn/appendix.hpp"
#include "kingman/urn/enumerated.hpp"
#include "kingman/urn/support.hpp"
#include "models/fields.hpp"
#include "support/catch.hpp"

namespace kingman::test {
namespace {

using namespace formula;
using model::expectation;
using Outcome = model::UrnOutcome;

template <class F>
using Law = std::map<Outcome, F>;

/// The law given each value of key(outcome).
template <class F, class Key>
auto given(const Law<F>& law, Key key) {
  std::map<decltype(key(Outcome{})), Law<F>> parts;
  for (const auto& [outcome, probability] : law) parts[key(outcome)][outcome] = probability;
  for (auto& [value, part] : parts) {
    const F total = expectation(part, [](const Outcome&) { return true; });
    for (auto& [outcome, probability] : part) probability /= total;
  }
  return parts;
}

FirstSample first_of(const Outcome& o) { return {o.atoms, o.others}; }
SecondSample second_of(const Outcome& o) { return {o.atoms_again, o.others_again, o.fresh}; }

/// Compares a pmf and its support with the law of value(outcome).
template <class F, class Value, class Pmf>
void check_pmf(const Law<F>& law, Value value, Range support, Pmf pmf) {
  for (Count x = -1; x <= 7; ++x) {
    REQUIRE(pmf(x) == expectation(law, [&](const Outcome& o) { return value(o) == x; }));
  }
  REQUIRE(support == span_of(7, [&](Count x) { return !pmf(x).is_zero(); }));
}

template <class F, class Value, class Moment>
void check_factorial_moments(const Law<F>& law, Value value, Moment moment) {
  for (Count r = 0; r <= 4; ++r) {
    REQUIRE(moment(r) ==
            expectation(law, [&](const Outcome& o) { return falling_of(value(o), r); }));
  }
}

template <class F>
void check_families(const Law<F>& law, Count l, Count n, Count m, const F& theta) {
  CAPTURE(l);
  const bool mutation = !theta.is_zero();
  const auto families = [l](const Outcome& o) { return o.families(l); };
  const Range support = atom_families_support(l, n, m, mutation);
  check_pmf(law, families, support, [&](Count x) { return atom_families(l, n, m, x, theta); });
  for (Count x = 0; x <= n + 1; ++x) {
    const F probability = atom_families(l, n, m, x, theta);
    REQUIRE(atom_families_possible(l, n, m, x, mutation) == !probability.is_zero());
    if (l > 0) REQUIRE(atom_families_from_moments(l, n, m, x, theta) == probability);
  }
  check_factorial_moments(
      law, families, [&](Count r) { return atom_families_factorial_moment(l, n, m, r, theta); });
}

template <class F>
void check_given_other_draws(const Law<F>& law, FirstTotals first) {
  for (Count l = 0; l <= 2; ++l) {
    for (Count r = 0; r <= 3; ++r) {
      const Rational moment =
          l == 0 ? unseen_moment_given_totals(first, r) : families_moment_given_totals(l, first, r);
      REQUIRE(moment ==
              expectation(law, [&](const Outcome& o) { return pow(Integer(o.families(l)), r); }));
      if (r > first.n) continue;
      const Rational chance = l == 0 ? atoms_absent(first, r) : atoms_have_count(l, first, r);
      REQUIRE(chance == expectation(law, [&](const Outcome& o) {
                return std::count(o.atoms.begin(), o.atoms.begin() + r, l) == r;
              }));
    }
  }
}

template <class F>
void check_first_sample(Count n, Count m, const F& theta) {
  const Law<F> law = model::enumerate_urn(n, m, 0, theta);
  for (const auto& [outcome, probability] : law) {
    REQUIRE(sample_counts(first_of(outcome), theta) == probability);
  }
  const auto seen = [](const Outcome& o) { return o.seen(); };
  const Range support = atoms_support(n, m, !theta.is_zero());
  check_pmf(law, seen, support, [&](Count x) { return atoms(n, m, x, theta); });
  check_pmf(law, seen, support, [&](Count x) { return atoms_from_moments(n, m, x, theta); });
  check_factorial_moments(law, seen,
                          [&](Count r) { return atoms_factorial_moment(n, m, r, theta); });
  check_factorial_moments(
      law, seen, [&](Count r) { return atoms_factorial_moment_from_unseen(n, m, r, theta); });
  for (Count l = 0; l <= 3; ++l) check_families(law, l, n, m, theta);

  const auto on_others = [](const Outcome& o) { return totals_of(first_of(o)).v; };
  for (Count v = 0; v <= m + 1; ++v) {
    REQUIRE(other_draws(n, m, v, theta) ==
            expectation(law, [&](const Outcome& o) { return on_others(o) == v; }));
  }
  for (const auto& [v, part] : given(law, on_others)) check_given_other_draws(part, {n, m, v});
}

template <class F>
void check_given_second_totals(const Law<F>& law, const FirstSample& first, Count z) {
  const FirstTotals totals = totals_of(first);
  const Outcome& any = law.begin()->first;
  for (const auto& [outcome, probability] : law) {
    REQUIRE(second_counts_given_totals(first, second_of(outcome)) == probability);
    for (Count x = 0; x <= totals.n; ++x) {
      const auto head = [x](const auto& all) { return std::vector(all.begin(), all.begin() + x); };
      const auto after = head(outcome.atoms_again);
      REQUIRE(chosen_atom_counts(totals, z, head(first.atoms), after) ==
              expectation(law, [&](const Outcome& o) { return head(o.atoms_again) == after; }));
    }
  }
  check_factorial_moments(
      law, [&](const Outcome& o) { return totals.n - o.seen_in_both(); },
      [&](Count r) { return unseen_factorial_moment_given_totals(totals, z, any.seen(), r); });
  for (Count l = 1; l <= 2; ++l) {
    const Count y = any.families(l);
    check_factorial_moments(
        law, [&](const Outcome& o) { return y - o.rediscovered(l); },
        [&](Count r) { return missed_factorial_moment_given_totals(l, totals, z, y, r); });
  }
}

template <class F>
void check_second_counts(const Law<F>& law, const FirstSample& first, Count extra, const F& theta) {
  for (const auto& [outcome, probability] : law) {
    REQUIRE(second_counts(first, second_of(outcome), theta) == probability);
  }
  const auto totals = [](const Outcome& o) {
    const SecondTotals second = totals_of(second_of(o));
    return std::vector{second.v, second.w, second.k};
  };
  for (const auto& [key, part] : given(law, totals)) {
    const SecondTotals second{key[0], key[1], extra - key[0] - key[1], key[2]};
    const auto same_draws = [&](const Outcome& o) {
      return totals(o)[0] == second.v && totals(o)[1] == second.w;
    };
    const F chance = expectation(
        law, [&](const Outcome& o) { return same_draws(o) && totals(o)[2] == second.k; });
    REQUIRE(second_totals(totals_of(first), second, theta) == chance);
    REQUIRE(second_totals_from_sums(first, second, theta) == chance);
    REQUIRE(second_draws(totals_of(first), second, theta) == expectation(law, same_draws));
    check_given_second_totals(part, first, second.z);
  }
}

template <class F>
void check_predictions(const Law<F>& law, Count n, Count m, Count extra, const F& theta) {
  const bool mutation = !theta.is_zero();
  const Outcome& any = law.begin()->first;
  const auto seen = [](const Outcome& o) { return o.seen_in_both(); };
  Count y = any.seen();
  const Range support = atoms_predictive_support(n, m, extra, y, mutation);
  check_pmf(law, seen, support,
            [&](Count x) { return atoms_predictive(n, m, extra, y, x, theta); });
  check_pmf(law, seen, support,
            [&](Count x) { return atoms_predictive_from_moments(n, m, extra, y, x, theta); });
  check_factorial_moments(law, seen, [&](Count r) {
    return atoms_predictive_factorial_moment(n, m, extra, y, r, theta);
  });
  if (extra == 1) {
    REQUIRE(atom_discovery(n, m, y, theta) ==
            expectation(law, [&](const Outcome& o) { return seen(o) - y; }));
  }
  for (Count l = 1; l <= 2; ++l) {
    y = any.families(l);
    const auto again = [l](const Outcome& o) { return o.rediscovered(l); };
    check_pmf(law, again, atoms_support(y, extra, mutation || n + m > y * (1 + l)),
              [&](Count x) { return atoms_rediscovered(l, n, m, extra, y, x, theta); });
    check_factorial_moments(law, again, [&](Count r) {
      return atoms_rediscovered_factorial_moment(l, n, m, extra, y, r, theta);
    });
    if (extra == 1) REQUIRE(atom_rediscovery(l, n, m, y, theta) == expectation(law, again));
  }
}

}  // namespace

TEST_CASE("formulas for one sample agree with the enumerated urn") {
  for_each_theta([](const auto& theta) {
    for (Count n = 0; n <= 4; ++n) {
      for (Count m = 0; m <= 6 - n / 2; ++m) {
        CAPTURE(n, m, theta.is_zero());
        if (urn_is_defined(n, m, !theta.is_zero())) check_first_sample(n, m, theta);
      }
    }
  });
}

TEST_CASE("formulas for a second sample agree with the enumerated urn, whatever the first") {
  for_each_theta([](const auto& theta) {
    for (Count n = theta.is_zero() ? 1 : 0; n <= 3; ++n) {
      for (Count m = 0; m <= 3; ++m) {
        for (Count extra = 0; extra <= 3 - (n + m) / 5; ++extra) {
          CAPTURE(n, m, extra, theta.is_zero());
          const auto counts = [](const Outcome& o) { return std::pair(o.atoms, o.others); };
          for (const auto& [first, law] : given(model::enumerate_urn(n, m, extra, theta), counts)) {
            REQUIRE(law == model::enumerate_second_sample(first.first, first.second, extra, theta));
            check_second_counts(law, {first.first, first.second}, extra, theta);
            check_predictions(law, n, m, extra, theta);
          }
        }
      }
    }
  });
}

TEST_CASE("Ewens's formulas agree with the urn without atoms") {
  for (const auto& theta : {RationalFunction::theta(), RationalFunction(1)}) {
    for (Count m = 0; m <= 7; ++m) {
      const auto law = model::enumerate_urn(0, m, 0, theta);
      check_pmf(
          law, [](const Outcome& o) { return std::ssize(o.others); },
          distinct_alleles_support(m, true),
          [&](Count k) { return distinct_alleles(m, k, theta); });
      for (const auto& [outcome, probability] : law) {
        const std::vector<Count>& counts = outcome.others;
        REQUIRE(ewens(counts, theta) == expectation(law, [&](const Outcome& o) {
                  return std::multiset(o.others.begin(), o.others.end()) ==
                         std::multiset(counts.begin(), counts.end());
                }));
        // m!/Π n_i! lists of blocks have these sizes, and each has chance 1/k! of its partition.
        Rational lists(factorial(m), factorial(std::ssize(counts)));
        for (const Count count : counts) lists /= factorial(count);
        REQUIRE(lists * ewens_partition(counts, theta) == probability);
      }
    }
  }
  CHECK(ewens({5}, Rational(0)) == 1);
  CHECK(ewens_partition({4, 1}, Rational(0)) == 0);
  CHECK(distinct_alleles(5, 1, Rational(0)) == 1);
}

TEST_CASE("the urn's errata, as printed, give their counterexamples") {
  const Rational half(1, 2);
  CHECK(atoms_rediscovered(1, 1, 1, 1, 1, 1, Rational(1), Reading::printed) == Rational(-1, 3));
  CHECK(atoms_from_moments(1, 1, 1, half, Reading::printed) == Rational(-1, 3));
  CHECK(second_counts({{}, {1}}, {{}, {1}, {}}, half, Reading::printed) == 1);
  CHECK(second_totals_from_sums({{}, {1}}, {0, 1, 0, 0}, half, Reading::printed) == 1);
  CHECK(families_moment_given_totals(2, {1, 2, 0}, 1, Reading::printed) == 0);
}

}  // namespace kingman::test
