#include "kingman/ancestry/posterior_exact.hpp"

#include <map>

#include "kingman/number/interrupt.hpp"
#include "kingman/urn/product.hpp"

namespace kingman::formula {
namespace {

/// [z^r u^x] Π_a Σ_{s,y} C(n_a,s) share(n_a,s,y) z^s u^y / C(m,r), where share(n,s,y) is the chance
/// that an allele seen n times, with s ancestors, adds y ≤ s to the tally.
template <class Share>
Rational tally_given_lineages(const std::vector<Count>& counts, Count r, Count x, Share share) {
  std::map<std::pair<Count, Count>, Rational> product{{{0, 0}, 1}};
  for (const Count n : counts) {
    decltype(product) next;
    for (Count s = 0; s <= std::min(n, r); ++s) {
      for (Count y = 0; y <= std::min(s, x); ++y) {
        checkpoint();
        const Rational factor = binomial(n, s) * share(n, s, y);
        if (factor.is_zero()) continue;
        for (const auto& [powers, coefficient] : product) {
          if (powers.first + s > r || powers.second + y > x) continue;
          next[{powers.first + s, powers.second + y}] += coefficient * factor;
        }
      }
    }
    product = std::move(next);
  }
  return product[{r, x}] / binomial(sum_of(counts), r);
}

template <class F, class Weight>
ExpSum<F> over_lineages(Count m, const F& theta, Weight weight) {
  ExpSum<F> sum;
  for (Count r = 0; r <= m; ++r) {
    const F factor = weight(r);
    if (!factor.is_zero()) sum += factor * lineages(m, r, theta);
  }
  return sum;
}

}  // namespace

Rational ancestral_alleles_given_lineages(const std::vector<Count>& counts, Count r, Count x) {
  return tally_given_lineages(counts, r, x, [](Count /*n*/, Count s, Count y) {
    return Rational(y == (s > 0 ? 1 : 0) ? 1 : 0);
  });
}

Rational ancestral_alleles_l_given_lineages(Count l, const std::vector<Count>& counts, Count r,
                                            Count x) {
  return tally_given_lineages(counts, r, x, [l](Count /*n*/, Count s, Count y) {
    return Rational(y == (s == l ? 1 : 0) ? 1 : 0);
  });
}

Rational allele_older_given_lineages(Count n, Count m, Count r) {
  return 1 - Rational(binomial(m - n, r), binomial(m, r));
}

Rational posterior_families_given_lineages(Count l, const std::vector<Count>& counts, Count r,
                                           Count y) {
  // Within an allele the families are a uniform composition, which is (N1) at θ = 0.
  return tally_given_lineages(counts, r, y, [l](Count n, Count s, Count parts) {
    return s == 0 ? Rational(1) : families_given_lineages(l, n, s, parts, Rational(0));
  });
}

template <class F>
ExpSum<F> ancestral_alleles(const std::vector<Count>& counts, Count x, const F& theta) {
  return over_lineages(sum_of(counts), theta,
                       [&](Count r) { return ancestral_alleles_given_lineages(counts, r, x); });
}

template <class F>
ExpSum<F> ancestral_alleles_l(Count l, const std::vector<Count>& counts, Count x, const F& theta) {
  return over_lineages(sum_of(counts), theta, [&](Count r) {
    return ancestral_alleles_l_given_lineages(l, counts, r, x);
  });
}

template <class F>
ExpSum<F> allele_older(Count n, Count m, const F& theta) {
  return over_lineages(m, theta, [&](Count r) { return allele_older_given_lineages(n, m, r); });
}

template <class F>
ExpSum<F> posterior_families(Count l, const std::vector<Count>& counts, Count y, const F& theta) {
  return over_lineages(sum_of(counts), theta,
                       [&](Count r) { return posterior_families_given_lineages(l, counts, r, y); });
}

template <class F>
ExpSum<F> new_lineages(Count m, Count extra, Count d, const F& theta) {
  ExpSum<F> sum;
  for (Count r = 0; r <= m; ++r) {
    if (lineages(m, r, theta).is_zero()) continue;
    sum += lineages_predictive(m, extra, r, r + d, theta).numerator;
  }
  return sum;
}

template <class F>
ExpSum<F> posterior_rediscovered(Count l, const std::vector<Count>& counts, Count extra, Count x,
                                 const F& theta) {
  const Count m = sum_of(counts);
  ExpSum<F> sum;
  for (Count r = 0; r <= m; ++r) {
    if (lineages(m, r, theta).is_zero()) continue;
    for (Count y = std::max<Count>(x, 0); y <= r; ++y) {
      const Rational weight = posterior_families_given_lineages(l, counts, r, y);
      if (weight.is_zero()) continue;
      // The denominator of (N2) is P_m(r), which the mixture cancels.
      sum +=
          F(weight) * families_rediscovered_given_lineages(l, m, extra, r, y, x, theta).numerator;
    }
  }
  return sum;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define KINGMAN_INSTANTIATE(F)                                                               \
  template ExpSum<F> ancestral_alleles(const std::vector<Count>&, Count, const F&);          \
  template ExpSum<F> ancestral_alleles_l(Count, const std::vector<Count>&, Count, const F&); \
  template ExpSum<F> allele_older(Count, Count, const F&);                                   \
  template ExpSum<F> posterior_families(Count, const std::vector<Count>&, Count, const F&);  \
  template ExpSum<F> new_lineages(Count, Count, Count, const F&);                            \
  template ExpSum<F> posterior_rediscovered(Count, const std::vector<Count>&, Count, Count,  \
                                            const F&);
// NOLINTEND(bugprone-macro-parentheses)
KINGMAN_INSTANTIATE(Rational)
KINGMAN_INSTANTIATE(RationalFunction)
#undef KINGMAN_INSTANTIATE

}  // namespace kingman::formula
