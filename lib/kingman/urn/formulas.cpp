#include "kingman/urn/formulas.hpp"

#include <map>

#include "kingman/number/interrupt.hpp"
#include "kingman/urn/product.hpp"

namespace kingman::formula {
namespace {

/// How many of the counts have each value.
std::map<Count, Count> spectrum_of(const std::vector<Count>& counts) {
  std::map<Count, Count> spectrum;
  for (const Count count : counts) ++spectrum[count];
  return spectrum;
}

/// The chance that `count` given atoms are each drawn l times: w(θ+n-count, m-count·l)/w(θ+n, m).
template <class F>
F given_atoms_drawn(Count l, Count n, Count m, Count count, const F& theta) {
  const Count used = count * l;
  return falling(lift(m, theta), used) * all_miss(theta + n, count, m - used) /
         rising(theta + (n + m - used), used);
}

}  // namespace

template <class F>
F all_miss(const F& total, Count weight, Count draws) {
  const F rest = total - weight;
  if (weight < draws) return rising(rest, weight) / rising(rest + draws, weight);
  return rising(rest, draws) / rising(total, draws);
}

template <class F>
F atoms(Count n, Count m, Count x, const F& theta) {
  if (n < m) std::swap(n, m);  // the formula is symmetric, and its cost grows with m
  if (x < 0 || x > m) return lift(0, theta);
  return falling(lift(n, theta), x) * binomial(m, x) * rising(theta + x, m - x) /
         rising(theta + n, m);
}

template <class F>
F atom_families_factorial_moment(Count l, Count n, Count m, Count order, const F& theta) {
  if (order > most_families(l, n, m)) return lift(0, theta);
  return falling(lift(n, theta), order) * given_atoms_drawn(l, n, m, order, theta);
}

template <class F>
F atom_families(Count l, Count n, Count m, Count x, const F& theta) {
  F sum = lift(0, theta);
  if (x < 0) return sum;
  for (Count i = x; i <= most_families(l, n, m); ++i) {
    checkpoint();
    sum +=
        alternating(i - x) * binomial(i, x) * binomial(n, i) * given_atoms_drawn(l, n, m, i, theta);
  }
  return sum;
}

template <class F>
F atoms_predictive(Count n, Count m, Count extra, Count y, Count x, const F& theta) {
  // This is (2.6) for the n - y unseen atoms, beside a weight of θ + m + y.
  return atoms(n - y, extra, x - y, theta + (m + y));
}

template <class F>
F atoms_rediscovered(Count l, Count n, Count m, Count extra, Count y, Count x, const F& theta,
                     Reading reading) {
  F sum = lift(0, theta);
  if (x < 0 || x > std::min(y, extra)) return sum;
  const Count start = reading == Reading::printed ? std::max(y - x, Count{1}) : y - x;
  for (Count i = start; i <= y; ++i) {
    checkpoint();
    sum +=
        alternating(i - y + x) * binomial(x, y - i) * all_miss(theta + (n + m), i * (1 + l), extra);
  }
  return binomial(y, x) * sum;
}

// Given r ancestors, each has one descendant for sure and the other m - r follow the urn.

template <class F>
F families_given_lineages(Count l, Count m, Count r, Count y, const F& theta) {
  return l == 1 ? atoms(r, m - r, r - y, theta) : atom_families(l - 1, r, m - r, y, theta);
}

template <class F>
F families_given_lineages_factorial_moment(Count l, Count m, Count r, Count order, const F& theta) {
  return atom_families_factorial_moment(l - 1, r, m - r, order, theta);
}

template <class F>
F one_allele(Count m, const F& theta) {
  if constexpr (std::same_as<F, Rational>) {
    if (theta.is_integer() && theta < m) {
      return all_miss(theta + 1, theta.floor().to_count(), m - 1);
    }
  }
  return factorial_like(m - 1, theta) / rising(theta + 1, m - 1);
}

template <class F>
F ewens_partition(const std::vector<Count>& counts, const F& theta) {
  if (counts.empty()) return lift(1, theta);
  // The commonest allele is drawn first, since most of its factors may cancel.
  std::map<Count, Count> spectrum = spectrum_of(counts);
  const Count most = spectrum.rbegin()->first;
  --spectrum[most];
  F product = one_allele(most, theta) * power(theta, std::ssize(counts) - 1);
  for (const auto& [count, alleles] : spectrum) {
    if (alleles > 0) product *= power(factorial_like(count - 1, theta), alleles);
  }
  return product / rising(theta + most, sum_of(counts) - most);
}

template <class F>
F ewens(const std::vector<Count>& counts, const F& theta) {
  if (counts.empty()) return lift(1, theta);
  const Count m = sum_of(counts);
  F symmetries = lift(1, theta);
  for (const auto& [count, alleles] : spectrum_of(counts)) {
    symmetries *= power(lift(count, theta), alleles) * factorial_like(alleles, theta);
  }
  return one_allele(m, theta) * m * power(theta, std::ssize(counts) - 1) / symmetries;
}

template <class F>
F distinct_alleles(Count m, Count k, const F& theta) {
  if (k < std::min(m, Count{1}) || k > m) return lift(0, theta);
  if (m == 0) return lift(1, theta);
  // One θ is cancelled, so that this holds at θ = 0.
  return stirling_cycles(m, k) * power(theta, k - 1) / rising(theta + 1, m - 1);
}

template <class F>
F distinct_alleles_factorial_moment(Count m, Count order, const F& theta) {
  // Gene i + 1 brings a new allele with chance θ/(θ+i), whatever the others do.
  std::vector<F> symmetric_sums(order + 1, lift(0, theta));
  symmetric_sums[0] = lift(1, theta);
  for (Count i = 0; i < m; ++i) {
    checkpoint();
    const F chance = i == 0 ? lift(1, theta) : theta / (theta + i);
    for (Count j = std::min(order, i + 1); j > 0; --j) {
      symmetric_sums[j] += chance * symmetric_sums[j - 1];
    }
  }
  return symmetric_sums[order] * factorial(order);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define KINGMAN_INSTANTIATE(F)                                                                \
  template F all_miss(const F&, Count, Count);                                                \
  template F atoms(Count, Count, Count, const F&);                                            \
  template F atom_families_factorial_moment(Count, Count, Count, Count, const F&);            \
  template F atom_families(Count, Count, Count, Count, const F&);                             \
  template F atoms_predictive(Count, Count, Count, Count, Count, const F&);                   \
  template F atoms_rediscovered(Count, Count, Count, Count, Count, Count, const F&, Reading); \
  template F families_given_lineages(Count, Count, Count, Count, const F&);                   \
  template F families_given_lineages_factorial_moment(Count, Count, Count, Count, const F&);  \
  template F ewens_partition(const std::vector<Count>&, const F&);                            \
  template F ewens(const std::vector<Count>&, const F&);                                      \
  template F one_allele(Count, const F&);                                                     \
  template F distinct_alleles_factorial_moment(Count, Count, const F&);                       \
  template F distinct_alleles(Count, Count, const F&);
// NOLINTEND(bugprone-macro-parentheses)
KINGMAN_INSTANTIATE(Rational)
KINGMAN_INSTANTIATE(RationalFunction)
#undef KINGMAN_INSTANTIATE
template Ball ewens_partition(const std::vector<Count>&, const Ball&);
template Ball ewens(const std::vector<Count>&, const Ball&);

}  // namespace kingman::formula
