#include "kingman/ancestry/family_terms.hpp"

#include <cmath>
#include <memory>

#include "kingman/ancestry/family_circle.hpp"
#include "kingman/number/interrupt.hpp"
#include "kingman/urn/support.hpp"

namespace kingman {
namespace {

/// Whether c(k, genes) > 0.
bool can_arrange(Count l, Count k, Count genes, bool mutation) {
  return formula::families_given_lineages_possible(l, genes, k, 0, mutation);
}

}  // namespace

Range lineages_given_families(Count l, Count m, Count y, bool mutation) {
  if (!formula::families_possible(l, m, y, mutation)) return {};
  const Count genes = m - y * l;
  Count least = 0;
  while (!can_arrange(l, least, genes, mutation)) ++least;
  return {y + least, y + (l == 1 ? genes / 2 : genes)};
}

/// c(k, N) for one N and l ≥ 2, each computed once.
class FamilyTerms::Coefficients {
 public:
  Coefficients(const FamilyTerms& terms, Count genes) : terms_(terms), genes_(genes) {}

  const Ball& operator()(Count k) {
    if (const auto found = known_.find(k); found != known_.end()) return found->second;
    if (!can_arrange(terms_.series_.l, k, genes_, terms_.mutation_)) return known_[k];
    if (exclusion_is_long(k)) {
      auto [ks, values] =
          coefficients_on_circle(terms_.series_, genes_, k, heading(k), terms_.bits_ + 4);
      for (Ball& value : values) {
        if (value.accuracy() >= terms_.bits_)
          known_.try_emplace(ks.first, rounded(value, terms_.gammas_.bits));
        ++ks.first;
      }
    }
    const auto [entry, is_missing] = known_.try_emplace(k);
    if (is_missing) entry->second = terms_.excluded(k, genes_);
    return entry->second;
  }

 private:
  /// The way in which the requests move.
  Count heading(Count k) const {
    return known_.contains(k - 1) ? 1 : known_.contains(k + 1) ? -1 : 0;
  }

  /// Its terms are about μ^j/j!, with μ the mean number of size l among k families of any size.
  bool exclusion_is_long(Count k) const {
    const Count l = terms_.series_.l;
    if (std::min(k, (genes_ - k) / (l - 1)) < terms_.bits_ * 3 / 4) return false;
    const double urn = terms_.series_.near_theta + static_cast<double>(genes_);
    const double rho = static_cast<double>(genes_ - k) / urn;
    return static_cast<double>(k) * (1 - rho) * std::pow(rho, l - 1) > 6;
  }

  const FamilyTerms& terms_;
  Count genes_;
  std::unordered_map<Count, Ball> known_;
};

FamilyTerms::FamilyTerms(const Ancestry& sample, Count l, Precision bits)
    : m_(sample.m),
      mutation_(!sample.theta.is_zero()),
      bits_(bits),
      series_(l, sample.theta, working_precision(bits) + 16),
      weights_(lineage_weights(sample, bits)),
      gammas_(sample.theta, working_precision(bits)),
      likely_(sample.lineages().centre()) {}

bool FamilyTerms::is_possible(Count y) const {
  return formula::families_possible(series_.l, m_, y, mutation_);
}

Ball FamilyTerms::excluded(Count k, Count genes) const {
  const Count gap = series_.l - 1;
  const Count last = std::min(k, (genes - k) / gap);
  for (Precision work = (working_precision(bits_) + 63) / 64 * 64;; work *= 2) {
    const Gammas& gammas = wide_gammas_.try_emplace(work, series_.exact_theta, work).first->second;
    Ball sum = Ball::zero(work);
    for (Count j = 0; j <= last; ++j) {
      checkpoint();
      Ball term = gammas.multichoose(k - j, genes - k - j * gap);
      term *= gammas.factorial.inverse[j];
      term *= gammas.factorial.inverse[k - j];
      // By Bonferroni's inequalities, the first omitted term bounds the error.
      if (j > 0 && term.is_negligible_beside(sum, bits_ + 8)) {
        sum.widen(term);
        break;
      }
      j % 2 == 0 ? sum += term : sum -= term;
    }
    if (sum.accuracy() >= bits_) return rounded(sum * gammas.factorial.value[k], gammas_.bits);
  }
}

Mixture FamilyTerms::arrangements(Count y) const {
  const Count genes = m_ - y * series_.l;
  const Range support = lineages_given_families(series_.l, m_, y, mutation_);
  const auto choices =
      [this, y, scale = gammas_.factorial.value[m_] * gammas_.factorial.inverse[y]](Count r) {
        return scale * gammas_.factorial.inverse[r - y];
      };
  if (series_.l == 1) {
    return {support, [this, y, genes, choices](Count r) {
              return choices(r) * gammas_.multichoose(r - y, genes - 2 * (r - y));
            }};
  }
  return {support,
          [y, choices, row = std::make_shared<Coefficients>(*this, genes)](Count r) {
            return choices(r) * (*row)(r - y);
          },
          [this, y, genes, choices](Count near) -> Mixture::Term {
            const CoefficientBound bound = series_.bound(series_.saddle(genes, near - y));
            return [y, choices, f = bound.f, empty = bound(0, genes)](Count r) {
              return choices(r) * empty * pow(f, r - y);
            };
          }};
}

Mixture FamilyTerms::with_lineages(const Mixture& arrangements) const {
  return arrangements.times([this](Count r) { return weights_[r]; });
}

Mixture FamilyTerms::joint(Count y) const { return with_lineages(arrangements(y)); }

Count FamilyTerms::likely_lineages(Count y) const { return likely_ = joint(y).peak(likely_); }

Ball FamilyTerms::probability(Count y) const {
  if (!is_possible(y)) return {};
  const Mixture terms = joint(y);
  likely_ = terms.peak(likely_);
  return terms.sum_around(likely_, bits_);
}

// With L(r') ≤ L(r) b^(r'-r) and the bound on c, the sum over k is an exponential series.
Mixture::Term FamilyTerms::majorant(Count y) const {
  if (!is_possible(y)) --y;
  const Count r = likely_lineages(y);
  const Count genes = m_ - y * series_.l;
  const Ball weight = weights_[r];
  Ball slope =
      exactly((static_cast<double>(r - y) + 0.5) / std::exp(series_.saddle(genes, r - y).log_f),
              gammas_.bits);
  if (const Ball least = weights_[r + 1] / weight; !least.is_below(slope)) {
    slope = least;
  } else if (r > weights_.domain().first) {
    if (const Ball most = weight / weights_[r - 1]; !slope.is_below(most)) slope = most;
  }
  const double log_slope = slope.log2_estimate() * std::log(2.0);
  const CoefficientBound bound = series_.bound(series_.saddle(
      static_cast<double>(genes), [&](double log_f) { return std::exp(log_slope + log_f); }));
  const Ball scale = gammas_.factorial.value[m_] * weight * exp(slope * bound.f);
  return [this, r, slope, bound, scale](Count x) {
    return scale * pow(slope, x - r) * bound(0, m_ - x * series_.l) * gammas_.factorial.inverse[x];
  };
}

Ball FamilyTerms::factorial_moment(Count order) const {
  const Count genes = m_ - order * series_.l;
  const Count least = mutation_ || genes == 0 ? 0 : 1;
  const Mixture tuples{{order + least, order + genes}, [&](Count r) {
                         const Count k = r - order;
                         return gammas_.multichoose(k, genes - k) * gammas_.factorial.inverse[k];
                       }};
  return with_lineages(tuples).sum(likely_, bits_) * gammas_.factorial.value[m_];
}

}  // namespace kingman
