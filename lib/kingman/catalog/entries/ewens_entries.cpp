// Section 3's sampling formula, and what follows from it.

#include <map>
#include <numeric>

#include "kingman/catalog/catalog.hpp"
#include "kingman/catalog/entries/urn_models.hpp"
#include "kingman/urn/ewens.hpp"
#include "kingman/urn/product.hpp"

namespace kingman {
namespace {

/// What the counts stand for: one set partition, or all with the same frequency spectrum.
enum class Grouping { partition, spectrum };

void check_counts(const Parameters& p) {
  require_relation(!p.counts->empty(), "counts needs at least one allele");
  require_within_limit(
      std::accumulate(p.counts->begin(), p.counts->end(), Integer()) <= 1'000'000'000'000,
      "the counts sum to more than the limit of 1e12");
}

/// The factors of formula::one_allele().
Count one_allele_factors(const Parameters& p, Count m) {
  const Rational& theta = p.theta->value;
  return !p.theta->symbolic && theta.is_integer() ? std::min(m, theta.floor().to_count()) : m;
}

template <Grouping grouping, class F>
F probability(const Parameters& p, const F& theta) {
  return (grouping == Grouping::partition ? formula::ewens_partition<F>
                                          : formula::ewens<F>)(*p.counts, theta);
}

template <Grouping grouping>
Model ewens_model(const Parameters& p) {
  if (!has_mutation(p)) return constant_model(p.counts->size() == 1 ? 1 : 0);
  return SingleNumber([p](Precision bits) {
    return probability<grouping>(
        p, Ball(p.theta->value, bits + Integer(sum_of(*p.counts)).bits() + 8));
  });
}

template <Grouping grouping>
ExactModel ewens_exact(const Parameters& p) {
  const Count m = sum_of(*p.counts);
  const Count most = *std::max_element(p.counts->begin(), p.counts->end());
  const Count factors = grouping == Grouping::partition
                            ? one_allele_factors(p, most) + m - most
                            : one_allele_factors(p, m) + std::ssize(*p.counts) - 1;
  return exact_value(p, 1, factors,
                     [&](const auto& theta) { return probability<grouping>(p, theta); });
}

template <Grouping grouping>
Model ewens_twin(const Parameters& p) {
  const stepwise::Draws draws{{}, {}, *p.counts, p.theta->value};
  if (grouping == Grouping::partition) return constant_model(draws.chance_in_order());
  // Each distinct order of the counts is as likely.
  Rational chance = draws.chance();
  std::map<Count, Count> alleles;
  Count listed = 0;
  for (const Count count : *p.counts) chance *= Rational(++listed, ++alleles[count]);
  return constant_model(chance);
}

LawPointer alleles_by(Route route, const Parameters& p) {
  return (route == Route::twin ? stepwise::allele_law : allele_law)(*p.m, p.theta->value);
}

ExactModel distinct_alleles_exact(const Parameters& p) {
  const Count m = *p.m;
  const auto pmf = [p, m](Count k) {
    if (k == 1) {
      return exact_value(p, 1, one_allele_factors(p, m),
                         [&](const auto& theta) { return formula::one_allele(m, theta); });
    }
    // The Stirling number costs about as much as a sum, but is free of θ.
    require_exact_size({}, std::min(k, m - k), m);
    return exact_value(p, 1, m,
                       [&](const auto& theta) { return formula::distinct_alleles(m, k, theta); });
  };
  const auto moment = [p, m](Count order) {
    require_exact_size(p, m, m);
    return exact_value(p, m, m * std::min(p.order.value_or(order), m) / 8, [&](const auto& theta) {
      return formula::distinct_alleles_factorial_moment(m, order, theta);
    });
  };
  return ExactDiscrete{formula::distinct_alleles_support(m, has_mutation(p)), pmf, moment,
                       longest_exact_sum(p, std::min(m / 8, Count{40}), m)};
}

void check_alleles(const Parameters& p) {
  require_relation(1 <= *p.k && *p.k <= *p.m, "k alleles among m genes needs 1 <= k <= m");
}

void check_mle(const Parameters& p) { theta_mle(*p.m, *p.k); }

Model mle_by(Route route, const Parameters& p) {
  const std::optional<Real> estimate = theta_mle(*p.m, *p.k);
  return SingleNumber([=](Precision bits) -> Enclosure {
    if (!estimate) return Enclosure::infinity(1);
    if (estimate->exact()) return *estimate->exact();
    return route == Route::twin ? stepwise::theta_mle(*p.m, *p.k, bits) : estimate->enclose(bits);
  });
}

Model fu_fs_by(Route route, const Parameters& p) {
  return SingleNumber([p, law = alleles_by(route, p)](Precision bits) {
    return fu_fs(*law, *p.m, *p.k, p.theta->value, bits);
  });
}

}  // namespace

std::vector<Entry> ewens_entries() {
  return {
      {.name = "ewens-partition",
       .equations = {"3.1"},
       .kind = Entry::Kind::number,
       .summary = "the probability of one partition of labelled genes into alleles of these sizes",
       .formula = "p(n_1..n_k) = θ^k/(θ)_(m) Π (n_i-1)!,  m = Σ n_i",
       .domain = "m ≤ 10^12; θ ≤ 10^9",
       .example = "--counts 9,2,1,1 --theta 1.5",
       .parameters = {{"counts"}, kTheta},
       .check = check_counts,
       .model = ewens_model<Grouping::partition>,
       .exact = ewens_exact<Grouping::partition>,
       .twin = ewens_twin<Grouping::partition>},
      {.name = "ewens",
       .kind = Entry::Kind::number,
       .summary = "Ewens's sampling formula: the probability of these counts' frequency spectrum",
       .formula = "m!/(θ)_(m) Π_j (θ/j)^(a_j) / a_j!,  where a_j alleles have j copies",
       .domain = "m = Σ counts ≤ 10^12; θ ≤ 10^9",
       .example = "--counts 9,2,1,1 --theta 1.5",
       .parameters = {{"counts"}, kTheta},
       .check = check_counts,
       .model = ewens_model<Grouping::spectrum>,
       .exact = ewens_exact<Grouping::spectrum>,
       .twin = ewens_twin<Grouping::spectrum>},
      {.name = "distinct-alleles",
       .kind = Entry::Kind::discrete,
       .summary = "K_m: the number of distinct alleles among m genes",
       .formula = "P[K_m = x] = |s(m,x)| θ^x/(θ)_(m)",
       .domain = "m ≤ 10^12; θ ≤ 10^9",
       .example = "--m 146 --theta 9.48 --x 25:29",
       .parameters = {{"m"}, kTheta},
       .model = by_route<alleles_by, Route::fast>,
       .exact = distinct_alleles_exact,
       .twin = by_route<alleles_by, Route::twin>},
      {.name = "theta-mle",
       .kind = Entry::Kind::number,
       .summary = "the maximum-likelihood estimate of θ from k alleles among m genes",
       .formula = "the root of Σ_{i=0..m-1} θ/(θ+i) = k: 0 for k = 1, and Infinity for k = m",
       .domain = "1 ≤ k ≤ m; 2 ≤ m ≤ 10^12",
       .example = "--m 146 --k 27",
       .parameters = {{"m"}, {"k"}},
       .check = check_mle,
       .model = by_route<mle_by, Route::fast>,
       .twin = by_route<mle_by, Route::twin>},
      {.name = "fu-fs",
       .kind = Entry::Kind::number,
       .summary = "Fu's Fs: the log odds of at least k alleles among m genes",
       .formula = "log(P[K_m ≥ k] / P[K_m < k]): Infinity for k = 1, else -Infinity for θ = 0",
       .domain = "1 ≤ k ≤ m ≤ 10^12; θ ≤ 10^9",
       .example = "--m 146 --k 27 --theta 5",
       .parameters = {{"m"}, {"k"}, kTheta},
       .check = check_alleles,
       .model = by_route<fu_fs_by, Route::fast>,
       .twin = by_route<fu_fs_by, Route::twin>},
  };
}

}  // namespace kingman
